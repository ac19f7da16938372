/* The splitting table of a subgroup that is known only at run time. */
#ifndef MODP_TABLE_H
#define MODP_TABLE_H

#include "modp/fixed_base.h"

/* Residues need no inversion, so batching gains nothing. */
#define GROUP_BATCH 1

typedef char group_spare;

#define group_write(words, stride, sums, spare, count) modp_copy(words, (sums)->residue, (sums)->m)

#include "splitting/build_vartime.h"

union modp_build_scratch {
    struct subgroup_scratch validating;
    struct splitting_build_scratch building;
};

/* The table of a well-formed domain, without its pointers to the entries and the order: the fewest
 * rows that leave less than the radix for the top row. */
OUTLINE struct splitting_table modp_table_shape_vartime(const struct splitting_map *map,
                                                        const struct fastec_dsa_domain *domain)
{
    struct splitting_table shape = {.map = map,
                                    .entry_words = 2 * modp_words(subgroup_p_bits_vartime(domain)),
                                    .scalar_words = (domain->q_len + 7) / 8};
    uint64_t rest[SPLITTING_WORDS_MAX];

    words_from_be(rest, SPLITTING_WORDS_MAX, domain->q, domain->q_len);
    mpn_rshift(rest, rest, SPLITTING_WORDS_MAX, 1);
    do {
        mpn_divrem_1(rest, 0, rest, SPLITTING_WORDS_MAX, map->radix);
        shape.rows++;
    } while (rest[0] >= map->radix || !mpn_zero_p(rest + 1, SPLITTING_WORDS_MAX - 1));
    shape.top_columns = rest[0] + map->carry_max;
    return shape;
}

/* In bytes, or 0 if the domain can have no table. */
OUTLINE size_t modp_table_size_vartime(const struct splitting_map *map,
                                       const struct fastec_dsa_domain *domain)
{
    if (!subgroup_well_formed_vartime(domain))
        return 0;

    const struct splitting_table shape = modp_table_shape_vartime(map, domain);

    if (shape.rows > SPLITTING_ROWS_MAX)
        return 0;
    return sizeof(struct modp_table) + SPLITTING_ALIGNMENT + splitting_size(&shape);
}

/* Fills modp_table_size_vartime() bytes: first every power of g, and then every inverse. */
OUTLINE fastec_status modp_table_build_vartime(struct modp_table *table,
                                               const struct splitting_map *map,
                                               const struct fastec_dsa_domain *domain,
                                               union modp_build_scratch *scratch)
{
    if (modp_table_size_vartime(map, domain) == 0
        || subgroup_init_vartime(&table->group, domain, &scratch->validating) != FASTEC_OK)
        return FASTEC_BAD_DOMAIN;

    const struct subgroup *group = &table->group;
    uint64_t *entries = splitting_align(table + 1);

    table->splitting = modp_table_shape_vartime(map, domain);
    table->splitting.entries = entries;
    table->splitting.order = group->q.value;
    for (size_t sign = 0; sign < 2; sign++) {
        group_read(&scratch->building.base, &table->splitting, sign ? group->g_inverse : group->g,
                   false);
        splitting_build_vartime(entries + sign * group->p.words, &table->splitting,
                                &scratch->building);
    }
    return FASTEC_OK;
}

#endif
