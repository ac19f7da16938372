/* ECDSA: the curve's side of the signature operation. */
#include "alg/dropin/dss/dss.h"
#include "ec.h"
#include "support/random.h"

_Static_assert((int)FASTEC_CURVE_LEN_MAX <= DSS_LEN_MAX, "every order must fit");

static bool describe(struct dss_job *job, const struct dropin_key *base, bool signing)
{
    const struct ec_key *key = (const struct ec_key *)base;
    const struct fastec_curve *curve = key->curve;

    if (signing ? base->private_key == NULL : !base->has_public || curve->verify_vartime == NULL)
        return false;
    *job = (struct dss_job){
        .group = curve->domain->name,
        .key = {base->private_key, curve->domain->n, curve->domain->bits, curve->domain->len},
    };
    if (!signing) {
        job->subject =
            (struct table_subject){curve->key_tables, &key->point, &key->point, sizeof key->point};
        job->needs_table = ec_stock_verifies(base->provider, curve);
    }
    return true;
}

static fastec_status sign(uint8_t *pair, const struct dss_job *job, const struct dropin_key *base,
                          const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces)
{
    const struct ec_key *key = (const struct ec_key *)base;
    struct fastec_source blinding = random_source(base->provider);

    return key->curve->sign(pair, job->key.private_key, digest, digest_len, nonces, &blinding);
}

static fastec_status verify_vartime(const uint8_t *pair, const struct dss_job *job,
                                    const struct dropin_key *base, const uint8_t *digest,
                                    size_t digest_len)
{
    const struct ec_key *key = (const struct ec_key *)base;

    return key->curve->verify_vartime(pair, &key->point, job->table, digest, digest_len);
}

static const struct dss_scheme scheme = {
    .stock = {OSSL_OP_SIGNATURE, "ECDSA", NULL},
    .key_type = &ec_type,
    .describe = describe,
    .sign = sign,
    .verify_vartime = verify_vartime,
};

static const char **key_types(void)
{
    static const char *names[] = {"EC", NULL};

    return names;
}

DSS_SIGNATURE(ecdsa, scheme)
DSS_COMPOSITES(DSS_COMPOSITE, "ECDSA")

const struct operation ecdsa_operations[] = {
    {OSSL_OP_SIGNATURE, ecdsa, .names = "ECDSA"},
    DSS_COMPOSITES(DSS_COMPOSITE_ENTRY, "ECDSA"){0},
};
