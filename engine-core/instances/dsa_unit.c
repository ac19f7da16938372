/* DSA on one back end. The build names UNIT_SYMBOL and UNIT_KERNELS, and puts the digit map of the
 * table budget on the include path. */
#include "base/wipe.h"
#include "dsa_map.h"
#include "scheme/dsa.h"

enum { KEY_STACK = 1024, SIGN_STACK = 192 * MODP_WORDS_MAX };

static size_t table_size_vartime(const struct fastec_dsa_domain *domain)
{
    return modp_table_size_vartime(&dsa_map, domain);
}

static fastec_status build_vartime(struct fastec_dsa_table *table,
                                   const struct fastec_dsa_domain *domain)
{
    return modp_table_build_vartime((struct modp_table *)table, &dsa_map, domain);
}

static fastec_status check_private(const struct fastec_dsa_domain *domain,
                                   const uint8_t *private_key)
{
    return WIPED(KEY_STACK, dsa_check_private(domain, private_key));
}

static fastec_status sign(uint8_t *signature, const struct fastec_dsa_table *opaque_table,
                          const uint8_t *private_key, const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces)
{
    const struct modp_table *table = (const struct modp_table *)opaque_table;

    return WIPED(SIGN_STACK, dsa_sign(signature, &table->group, table, private_key, digest,
                                      digest_len, nonces));
}

static fastec_status sign_without_table(uint8_t *signature, const struct fastec_dsa_domain *domain,
                                        const uint8_t *private_key, const uint8_t *digest,
                                        size_t digest_len, const struct fastec_source *nonces)
{
    struct subgroup group;
    fastec_status status = subgroup_init_vartime(&group, domain);

    if (status != FASTEC_OK)
        return status;
    return WIPED(SIGN_STACK,
                 dsa_sign(signature, &group, NULL, private_key, digest, digest_len, nonces));
}

const struct fastec_dsa UNIT_SYMBOL = {
    .kernels = UNIT_KERNELS,
    .table_cost = DSA_TABLE_COST,
    .table_size_vartime = table_size_vartime,
    .build_vartime = build_vartime,
    .check_private = check_private,
    .sign = sign,
    .sign_without_table = sign_without_table,
};
