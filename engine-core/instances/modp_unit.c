/* DSA on one back end. */
#include "base/wipe.h"
#include "constants.h"
#include "instances/units.h"
#include "scheme/dsa.h"

struct fastec_dsa_scratch {
    struct subgroup group; /* when there is no table to hold it */
    union {
        struct subgroup_room validating;
        struct dsa_room signing;
    };
};

static size_t table_size_vartime(const struct fastec_dsa_domain *domain)
{
    return modp_table_size_vartime(&dsa_map, domain);
}

static fastec_status build_vartime(struct fastec_dsa_table *table,
                                   const struct fastec_dsa_domain *domain,
                                   struct fastec_dsa_scratch *scratch)
{
    return modp_table_build_vartime((struct modp_table *)table, &dsa_map, domain,
                                    &scratch->validating);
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
                              const struct fastec_source *nonces, struct dsa_room *room)
{
    const fastec_status status =
        WIPED(dsa_sign, signature, group, table, private_key, digest, digest_len, nonces, room);

    wipe(room, sizeof *room);
    return status;
}

static fastec_status sign(uint8_t *signature, const struct fastec_dsa_table *opaque_table,
                          const uint8_t *private_key, const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces, struct fastec_dsa_scratch *scratch)
{
    const struct modp_table *table = (const struct modp_table *)opaque_table;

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
    .table_cost = DSA_TABLE_COST,
    .scratch_size = sizeof(struct fastec_dsa_scratch),
    .table_size_vartime = table_size_vartime,
    .build_vartime = build_vartime,
    .check_private = check_private,
    .sign = sign,
    .sign_without_table = sign_without_table,
};
