/* DSA: the group's side of the signature operation. Verification is always forwarded, since a table
 * for g does not speed up the power of the public key. */
#include <openssl/crypto.h>

#include "dsa.h"
#include "dss.h"

_Static_assert((int)FASTEC_DSA_Q_LEN_MAX <= DSS_LEN_MAX, "every order must fit");

/* Made for the first signature. NULL while memory is short. */
static struct dsa_cache *cache_of(struct provider *provider)
{
    const struct options *options = &provider->options;
    struct dsa_cache *cache = atomic_load(&provider->catalog->dsa_cache);

    if (cache != NULL)
        return cache;

    struct dsa_cache *made =
        dsa_cache_new(fastec_dsa(options->backends), provider->catalog->dsa_cache_size);

    if (atomic_compare_exchange_strong(&provider->catalog->dsa_cache, &cache, made))
        return made;
    dsa_cache_free(made);
    return cache;
}

static size_t order_bits(const struct wrapped_key *key)
{
    return ((const struct dsa_key *)key)->q_bits;
}

/* Going without a table is no failure, so an allocator's complaint about one is dropped. */
static bool offer_to_sign(struct dss_offer *offer, struct wrapped_key *base, bool needed)
{
    const struct dsa_key *key = (const struct dsa_key *)base;
    const struct fastec_dsa_domain *domain = &key->group.domain;
    const struct host *host = &base->provider->host;

    host->set_error_mark(host->handle);

    struct dsa_cache *cache = cache_of(base->provider);
    const bool has_table = cache != NULL && dsa_cache_count(cache, &key->group);

    host->pop_error_to_mark(host->handle);
    *offer = (struct dss_offer){"", {key->base.private_key, domain->q, key->q_bits, domain->q_len}};
    return has_table || needed;
}

/* If memory is short, the tables give theirs up first. */
static void *scratch_new(const struct provider *provider, struct dsa_cache *cache, size_t size)
{
    const struct host *host = &provider->host;

    host->set_error_mark(host->handle);

    void *scratch = OPENSSL_malloc(size);

    host->pop_error_to_mark(host->handle);
    if (scratch != NULL || cache == NULL)
        return scratch;
    dsa_cache_shed(cache);
    return OPENSSL_malloc(size);
}

/* RFC 6979 signs here even before the domain has earned a table. Any signature may also find that
 * its table was evicted since the offer. */
static fastec_status sign(uint8_t *pair, struct wrapped_key *base, const uint8_t *digest,
                          size_t digest_len, const struct fastec_source *nonces)
{
    const struct dsa_key *key = (const struct dsa_key *)base;
    const struct fastec_dsa *dsa = fastec_dsa(base->provider->options.backends);
    struct dsa_cache *cache = atomic_load(&base->provider->catalog->dsa_cache);
    struct fastec_dsa_scratch *scratch = scratch_new(base->provider, cache, dsa->scratch_size);
    struct dsa_cache_loan loan;
    fastec_status status;

    if (scratch == NULL)
        return FASTEC_NO_MEMORY;
    if (cache != NULL && dsa_cache_borrow(&loan, cache, &key->group)) {
        status =
            dsa->sign(pair, loan.table, key->base.private_key, digest, digest_len, nonces, scratch);
        dsa_cache_return(&loan);
    } else {
        status = dsa->sign_without_table(pair, &key->group.domain, key->base.private_key, digest,
                                         digest_len, nonces, scratch);
    }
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
    };

    return dss_new(provctx, &scheme, query);
}

const OSSL_DISPATCH dsa_signature_functions[] = {DISPATCH(SIGNATURE_NEWCTX, context_new),
                                                 DSS_FUNCTIONS};
