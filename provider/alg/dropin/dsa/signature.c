/* DSA: the group's side of the signature operation. Without a table the default provider is as
 * fast, so it does the work until one is earned. */
#include <openssl/crypto.h>

#include "alg/dropin/dss/dss.h"
#include "dsa.h"
#include "support/error.h"

_Static_assert((int)FASTEC_DSA_Q_LEN_MAX <= DSS_LEN_MAX, "every order must fit");

static const struct fastec_dsa *core_of(const struct wrapped_key *key)
{
    return fastec_dsa(key->provider->options.backends);
}

static size_t domain_name_len(const struct dsa_numbers *numbers)
{
    return sizeof *numbers + 2 * numbers->p_len + numbers->q_len;
}

static struct table_loan borrow_to_sign(const struct dsa_key *key)
{
    const struct table_subject subject = {&core_of(&key->base)->domain_tables, &key->view.domain,
                                          key->numbers, domain_name_len(key->numbers)};

    return table_borrow(key->base.provider->tables, FOR_SIGNING, subject);
}

static size_t order_bits(const struct wrapped_key *key)
{
    return ((const struct dsa_key *)key)->q_bits;
}

static bool offer_to_sign(struct dss_offer *offer, struct wrapped_key *base, bool needed)
{
    const struct dsa_key *key = (const struct dsa_key *)base;
    const struct fastec_dsa_domain *domain = &key->view.domain;
    const struct table_loan loan = borrow_to_sign(key);
    const bool has_table = loan.table != NULL;

    table_return(&loan, true);
    *offer = (struct dss_offer){.group = "",
                                .key = {base->private_key, domain->q, key->q_bits, domain->q_len}};
    return has_table || needed;
}

/* If memory is short, the tables that are not on loan give theirs up. Raises no error. */
static void *scratch_new(const struct wrapped_key *key)
{
    errors_hold(key->provider);

    void *scratch = OPENSSL_malloc(core_of(key)->scratch_size);

    if (scratch == NULL) {
        table_cache_shed(key->provider->tables);
        scratch = OPENSSL_malloc(core_of(key)->scratch_size);
    }
    errors_drop(key->provider);
    return scratch;
}

/* RFC 6979 signs here even before the domain has earned a table. Any signature may also find that
 * its table was evicted since the offer. */
static fastec_status sign(uint8_t *pair, struct wrapped_key *base, const uint8_t *digest,
                          size_t digest_len, const struct fastec_source *nonces)
{
    const struct dsa_key *key = (const struct dsa_key *)base;
    const struct fastec_dsa *dsa = core_of(base);
    struct fastec_dsa_scratch *scratch = scratch_new(base);

    if (scratch == NULL)
        return FASTEC_NO_MEMORY;

    const struct table_loan loan = borrow_to_sign(key);
    const fastec_status status =
        loan.table != NULL
            ? dsa->sign(pair, loan.table, base->private_key, digest, digest_len, nonces, scratch)
            : dsa->sign_without_table(pair, &key->view.domain, base->private_key, digest,
                                      digest_len, nonces, scratch);

    table_return(&loan, false);
    OPENSSL_free(scratch);
    return status;
}

static bool offer_to_verify(struct dss_offer *offer, const struct wrapped_key *base)
{
    const struct dsa_key *key = (const struct dsa_key *)base;

    if (!key->verifies)
        return false;
    *offer = (struct dss_offer){
        .group = "",
        .key.len = key->numbers->q_len,
        .subject = {&core_of(base)->key_tables, &key->view, key->numbers,
                    domain_name_len(key->numbers) + key->numbers->p_len},
        .needs_table = true,
    };
    return true;
}

static fastec_status verify_vartime(const uint8_t *pair, const struct wrapped_key *key,
                                    const void *table, const uint8_t *digest, size_t digest_len)
{
    struct fastec_dsa_scratch *scratch = scratch_new(key);

    if (scratch == NULL)
        return FASTEC_NO_MEMORY;

    const fastec_status status =
        core_of(key)->verify_vartime(pair, table, digest, digest_len, scratch);

    OPENSSL_free(scratch);
    return status;
}

static void *context_new(void *provctx, const char *query)
{
    static const struct dss_scheme scheme = {
        .name = "DSA",
        .key_type = &dsa_type,
        .stock_drops_nonce_type = true, /* in the default library context */
        .repeats_digest_name = true,
        .check_deterministic = dsa_key_check_deterministic,
        .order_bits = order_bits,
        .offer_to_sign = offer_to_sign,
        .sign = sign,
        .offer_to_verify = offer_to_verify,
        .verify_vartime = verify_vartime,
    };

    return dss_new(provctx, &scheme, query);
}

const OSSL_DISPATCH dsa_signature_functions[] = {DISPATCH(SIGNATURE_NEWCTX, context_new),
                                                 DSS_FUNCTIONS};
