/* DSA verification from the tables of g and of the public key y. See fastec/dsa.h.
 *
 * y is a generator like g, so its table is that of the domain (p, q, y), and is refused likewise.
 */
#ifndef SCHEME_DSA_VERIFY_H
#define SCHEME_DSA_VERIFY_H

#include "modp/table.h"
#include "scheme/dsa.h"

/* The two tables follow this header. */
struct dsa_key_table {
    struct modp_table *of_g, *of_y;
};

struct dsa_verify_scratch {
    struct splitting_sums sums;
    group_sum product;
};

static inline struct fastec_dsa_domain dsa_domain_of_y(const struct fastec_dsa_key *key)
{
    struct fastec_dsa_domain domain = key->domain;

    domain.g = key->y;
    return domain;
}

OUTLINE size_t dsa_key_table_size_vartime(const struct splitting_map *map,
                                          const struct fastec_dsa_key *key)
{
    const struct fastec_dsa_domain of_y = dsa_domain_of_y(key);
    const size_t each = modp_table_size_vartime(map, &key->domain);

    return each != 0 && subgroup_well_formed_vartime(&of_y)
               ? sizeof(struct dsa_key_table) + 2 * each
               : 0;
}

/* y comes first: it is the likelier to be refused. */
OUTLINE fastec_status dsa_key_table_build_vartime(struct dsa_key_table *table,
                                                  const struct splitting_map *map,
                                                  const struct fastec_dsa_key *key,
                                                  union modp_build_scratch *scratch)
{
    const struct fastec_dsa_domain of_y = dsa_domain_of_y(key);
    const size_t size = dsa_key_table_size_vartime(map, key);

    if (size == 0)
        return FASTEC_BAD_DOMAIN;
    table->of_y = (struct modp_table *)(table + 1);
    table->of_g = (struct modp_table *)((char *)table->of_y + (size - sizeof *table) / 2);
    if (modp_table_build_vartime(table->of_y, map, &of_y, scratch) != FASTEC_OK)
        return FASTEC_BAD_DOMAIN;
    return modp_table_build_vartime(table->of_g, map, &key->domain, scratch);
}

OUTLINE fastec_status dsa_verify_vartime(const uint8_t *signature,
                                         const struct dsa_key_table *table, const uint8_t *digest,
                                         size_t digest_len, struct dsa_verify_scratch *scratch)
{
    const struct subgroup *group = &table->of_g->group;
    const struct modulus *q = &group->q;
    const size_t len = scalar_len(q);
    scalar r = {0}, s = {0}, z = {0}, u = {0}, v = {0};

    words_from_be(r.w, q->words, signature, len);
    words_from_be(s.w, q->words, signature + len, len);
    if (!mod_is_unit(r.w, q) || !mod_is_unit(s.w, q))
        return FASTEC_BAD_SIGNATURE;

    /* s becomes R / s, so that u = z / s and v = r / s. */
    dsa_montgomery(&s, &s, &scalar_one, q);
    dsa_divide(&s, &scalar_one, &s, q);
    words_from_be(z.w, q->words, digest, digest_len < len ? digest_len : len);
    dsa_montgomery(&u, &z, &s, q);
    dsa_montgomery(&v, &r, &s, q);

    scratch->sums.used = 0;
    splitting_gather_vartime(&scratch->sums, &table->of_g->splitting, u.w);
    splitting_gather_vartime(&scratch->sums, &table->of_y->splitting, v.w);
    if (!splitting_combine_vartime(&scratch->product, &scratch->sums))
        return FASTEC_FAULT; /* v is not zero */
    dsa_residue_to_scalar(&v, scratch->product.residue, group);
    return memcmp(&v, &r, sizeof r) == 0 ? FASTEC_OK : FASTEC_BAD_SIGNATURE;
}

#endif
