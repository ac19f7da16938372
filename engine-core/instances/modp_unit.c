/* DSA on one back end. */
#include "base/wipe.h"
#include "constants.h"
#include "instances/units.h"
#include "scheme/dsa_verify.h"

struct fastec_dsa_scratch {
    struct subgroup group; /* when there is no table to hold it */
    union {
        struct subgroup_scratch validating;
        struct dsa_sign_scratch signing;
        struct dsa_verify_scratch verifying;
    };
};

_Static_assert(_Alignof(struct fastec_dsa_scratch) <= FASTEC_ALIGNMENT
                   && _Alignof(union modp_build_scratch) <= FASTEC_ALIGNMENT
                   && _Alignof(struct modp_table) <= FASTEC_ALIGNMENT
                   && _Alignof(struct dsa_key_table) <= FASTEC_ALIGNMENT,
               "these lie in the caller's memory");

static size_t domain_table_size_vartime(const void *domain)
{
    return modp_table_size_vartime(&dsa_map, domain);
}

static fastec_status domain_table_build_vartime(void *table, const void *domain, void *scratch)
{
    return modp_table_build_vartime(table, &dsa_map, domain, scratch);
}

static size_t key_table_size_vartime(const void *key)
{
    return dsa_key_table_size_vartime(&dsa_map, key);
}

static fastec_status key_table_build_vartime(void *table, const void *key, void *scratch)
{
    return dsa_key_table_build_vartime(table, &dsa_map, key, scratch);
}

static fastec_status verify_vartime(const uint8_t *signature, const void *table,
                                    const uint8_t *digest, size_t digest_len,
                                    struct fastec_dsa_scratch *scratch)
{
    return dsa_verify_vartime(signature, table, digest, digest_len, &scratch->verifying);
}

static fastec_status check_private(const struct fastec_dsa_domain *domain,
                                   const uint8_t *private_key)
{
    if (!subgroup_well_formed_vartime(domain))
        return FASTEC_BAD_DOMAIN;
    return WIPED(dsa_check_private, domain, private_key);
}

OUTLINE fastec_status sign_in(uint8_t *signature, const struct subgroup *group,
                              const struct modp_table *table, const uint8_t *private_key,
                              const uint8_t *digest, size_t digest_len,
                              const struct fastec_source *nonces, struct dsa_sign_scratch *scratch)
{
    const fastec_status status =
        WIPED(dsa_sign, signature, group, table, private_key, digest, digest_len, nonces, scratch);

    wipe(scratch, sizeof *scratch);
    return status;
}

static fastec_status sign(uint8_t *signature, const void *opaque_table, const uint8_t *private_key,
                          const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces, struct fastec_dsa_scratch *scratch)
{
    const struct modp_table *table = opaque_table;

    return sign_in(signature, &table->group, table, private_key, digest, digest_len, nonces,
                   &scratch->signing);
}

static fastec_status sign_without_table(uint8_t *signature, const struct fastec_dsa_domain *domain,
                                        const uint8_t *private_key, const uint8_t *digest,
                                        size_t digest_len, const struct fastec_source *nonces,
                                        struct fastec_dsa_scratch *scratch)
{
    fastec_status status = subgroup_init_vartime(&scratch->group, domain, &scratch->validating);

    if (status != FASTEC_OK)
        return status;
    return sign_in(signature, &scratch->group, NULL, private_key, digest, digest_len, nonces,
                   &scratch->signing);
}

const modp_unit UNIT_SYMBOL = {
    .kernels = UNIT_KERNELS,
    .scratch_size = sizeof(struct fastec_dsa_scratch),
    .domain_tables = {DSA_TABLE_COST, sizeof(union modp_build_scratch), domain_table_size_vartime,
                      domain_table_build_vartime},
    .key_tables = {2 * DSA_TABLE_COST, sizeof(union modp_build_scratch), key_table_size_vartime,
                   key_table_build_vartime},
    .check_private = check_private,
    .sign = sign,
    .sign_without_table = sign_without_table,
    .verify_vartime = verify_vartime,
};
