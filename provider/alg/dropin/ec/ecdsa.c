/* ECDSA: the curve's side of the signature operation. */
#include "alg/dropin/dss/dss.h"
#include "ec.h"
#include "support/random.h"

_Static_assert((int)FASTEC_CURVE_LEN_MAX <= DSS_LEN_MAX, "every order must fit");

static size_t order_bits(const struct wrapped_key *base)
{
    const struct ec_key *key = (const struct ec_key *)base;

    return key->curve != NULL ? key->curve->domain->bits : 0;
}

static bool make_offer(struct dss_offer *offer, const struct ec_key *key)
{
    const struct fastec_domain *domain = key->curve->domain;

    *offer =
        (struct dss_offer){.group = domain->name,
                           .key = {key->base.private_key, domain->n, domain->bits, domain->len}};
    return true;
}

static bool offer_to_sign(struct dss_offer *offer, struct wrapped_key *base, bool needed)
{
    const struct ec_key *key = (const struct ec_key *)base;

    return key->base.private_key != NULL
           && (needed || ec_runs_natively(base->provider, key->curve, EC_SIGN))
           && make_offer(offer, key);
}

static fastec_status sign(uint8_t *pair, struct wrapped_key *base, const uint8_t *digest,
                          size_t digest_len, const struct fastec_source *nonces)
{
    const struct ec_key *key = (const struct ec_key *)base;
    struct fastec_source blinding = random_source(base->provider);

    return key->curve->sign(pair, key->base.private_key, digest, digest_len, nonces, &blinding);
}

static bool offer_to_verify(struct dss_offer *offer, const struct wrapped_key *base)
{
    const struct ec_key *key = (const struct ec_key *)base;

    if (!key->has_public || key->curve == NULL || key->curve->verify_vartime == NULL)
        return false;
    make_offer(offer, key);
    offer->subject =
        (struct table_subject){key->curve->key_tables, &key->point, &key->point, sizeof key->point};
    offer->needs_table = !ec_runs_natively(base->provider, key->curve, EC_VERIFY);
    return true;
}

static fastec_status verify_vartime(const uint8_t *pair, const struct wrapped_key *base,
                                    const void *table, const uint8_t *digest, size_t digest_len)
{
    const struct ec_key *key = (const struct ec_key *)base;

    return key->curve->verify_vartime(pair, &key->point, table, digest, digest_len);
}

static void *context_new(void *provctx, const char *query)
{
    static const struct dss_scheme ecdsa = {
        .name = "ECDSA",
        .key_type = &ec_type,
        .has_digest_size = true,
        .order_bits = order_bits,
        .offer_to_sign = offer_to_sign,
        .sign = sign,
        .offer_to_verify = offer_to_verify,
        .verify_vartime = verify_vartime,
    };

    return dss_new(provctx, &ecdsa, query);
}

const OSSL_DISPATCH ecdsa_functions[] = {DISPATCH(SIGNATURE_NEWCTX, context_new), DSS_FUNCTIONS};
