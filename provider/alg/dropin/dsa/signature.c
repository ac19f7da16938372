/* DSA: the group's side of the signature operation. Without a table stock is as fast, so it does
 * the work until there is one. */
#include "alg/dropin/dss/dss.h"
#include "dsa.h"

_Static_assert((int)FASTEC_DSA_Q_LEN_MAX <= DSS_LEN_MAX, "every order must fit");

static const struct fastec_dsa *core_of(const struct dropin_key *key)
{
    return fastec_dsa(key->provider->options.backends);
}

static bool describe(struct dss_job *job, const struct dropin_key *base, bool signing)
{
    const struct dsa_key *key = (const struct dsa_key *)base;
    const struct fastec_dsa_domain *domain = &key->view.domain;

    if (signing ? key->q_bits == 0 : !key->verifies)
        return false;

    const struct fastec_dsa *core = core_of(base);
    const size_t domain_len = sizeof *key->numbers + 2 * domain->p_len + domain->q_len;

    *job = (struct dss_job){
        .group = "",
        .key = {base->private_key, domain->q, key->q_bits, domain->q_len},
        .subject = {&core->domain_tables, domain, key->numbers, domain_len},
        .needs_table = true,
        .scratch_size = core->scratch_size,
    };
    if (!signing)
        job->subject = (struct table_subject){&core->key_tables, &key->view, key->numbers,
                                              domain_len + domain->p_len};
    return true;
}

static fastec_status sign(uint8_t *pair, const struct dss_job *job, const struct dropin_key *base,
                          const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces)
{
    const struct dsa_key *key = (const struct dsa_key *)base;

    if (job->table != NULL)
        return core_of(base)->sign(pair, job->table, base->private_key, digest, digest_len, nonces,
                                   job->scratch);
    return core_of(base)->sign_without_table(pair, &key->view.domain, base->private_key, digest,
                                             digest_len, nonces, job->scratch);
}

static fastec_status verify_vartime(const uint8_t *pair, const struct dss_job *job,
                                    const struct dropin_key *key, const uint8_t *digest,
                                    size_t digest_len)
{
    return core_of(key)->verify_vartime(pair, job->table, digest, digest_len, job->scratch);
}

static const struct dss_scheme scheme = {
    .stock = {OSSL_OP_SIGNATURE, "DSA", NULL},
    .key_type = &dsa_type,
    .describe = describe,
    .sign = sign,
    .verify_vartime = verify_vartime,
};

static const char **key_types(void)
{
    static const char *names[] = {"DSA", NULL};

    return names;
}

DSS_SIGNATURE(dsa, scheme)
DSS_COMPOSITES(DSS_COMPOSITE, "DSA")

const struct operation dsa_signatures[] = {
    {OSSL_OP_SIGNATURE, .functions = dsa},
    DSS_COMPOSITES(DSS_COMPOSITE_ENTRY, "DSA"){0},
};
