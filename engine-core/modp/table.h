/* Builds the splitting table of a subgroup at run time. See splitting/table.h.
 *
 * An inverse is not free here, so an entry is two residues: a power of g, then its inverse. */
#ifndef MODP_TABLE_H
#define MODP_TABLE_H

#include "modp/subgroup.h"
#include "splitting/table.h"

enum { MODP_TABLE_ALIGNMENT = 64 };

/* A digit map, with what the builder must know about it. generate/families/modp.py writes them. */
struct modp_map {
    const struct splitting_map *digits;
    const uint64_t *values; /* of the columns */
    size_t carry_max;       /* in magnitude */
};

/* The entries follow this header. */
struct modp_table {
    struct splitting_table splitting; /* first: the evaluator hands it to group_fetch */
    struct subgroup group;
};

/* The table of a well-formed domain, without its pointers to the entries and the order: the fewest
 * rows that leave less than the radix for the top row. */
OUTLINE struct splitting_table modp_table_shape_vartime(const struct modp_map *map,
                                                        const struct fastec_dsa_domain *domain)
{
    struct splitting_table shape = {.map = map->digits,
                                    .entry_words = 2 * modp_words(subgroup_p_bits_vartime(domain)),
                                    .scalar_words = (domain->q_len + 7) / 8};
    uint64_t rest[SPLITTING_WORDS_MAX];

    words_from_be(rest, SPLITTING_WORDS_MAX, domain->q, domain->q_len);
    mpn_rshift(rest, rest, SPLITTING_WORDS_MAX, 1);
    do {
        mpn_divrem_1(rest, 0, rest, SPLITTING_WORDS_MAX, map->digits->radix);
        shape.rows++;
    } while (rest[0] >= map->digits->radix || !mpn_zero_p(rest + 1, SPLITTING_WORDS_MAX - 1));
    shape.top_columns = rest[0] + map->carry_max;
    return shape;
}

/* In bytes, or 0 if the domain can have no table. */
OUTLINE size_t modp_table_size_vartime(const struct modp_map *map,
                                       const struct fastec_dsa_domain *domain)
{
    if (!subgroup_well_formed_vartime(domain))
        return 0;

    const struct splitting_table shape = modp_table_shape_vartime(map, domain);
    const size_t entries = shape.rows * map->digits->columns + shape.top_columns;

    if (shape.rows > SPLITTING_ROWS_MAX)
        return 0;
    return sizeof(struct modp_table) + MODP_TABLE_ALIGNMENT + 8 * shape.entry_words * entries;
}

/* Writes base^values[i] at row + i * stride, for values from 1, and raises base to the radix. */
OUTLINE void modp_fill_row_vartime(uint64_t *row, size_t stride, const uint64_t *values,
                                   size_t count, uint64_t *base, uint64_t radix,
                                   const struct modp *m)
{
    uint64_t power[MODP_WORDS_MAX], half[MODP_WORDS_MAX];

    modp_copy(power, base, m);
    modp_copy(half, base, m);
    for (size_t exponent = 1, filled = 0; filled < count || exponent <= radix / 2; exponent++) {
        if (exponent > 1)
            modp_multiply(power, power, base, m);
        if (exponent == radix / 2)
            modp_copy(half, power, m);
        for (size_t i = 0; i < count; i++) {
            if (values[i] == exponent) {
                modp_copy(row + i * stride, power, m);
                filled++;
            }
        }
    }
    if (radix % 2 == 0) {
        modp_square(base, half, m);
    } else {
        modp_multiply(base, base, half, m);
        modp_multiply(base, base, half, m);
    }
}

/* Writes one residue of every entry: the powers of g, or those of its inverse. `base` is a
 * temporary. */
OUTLINE void modp_fill_sign_vartime(uint64_t *entry, const struct modp_table *table,
                                    const struct modp_map *map, const uint64_t *generator,
                                    uint64_t *base)
{
    const struct modp *m = &table->group.p;
    const size_t stride = table->splitting.entry_words, columns = map->digits->columns;

    modp_copy(base, generator, m);
    for (size_t row = 0; row < table->splitting.rows; row++, entry += columns * stride)
        modp_fill_row_vartime(entry, stride, map->values, columns, base, map->digits->radix, m);
    modp_copy(entry, base, m);
    for (size_t t = 1; t < table->splitting.top_columns; t++, entry += stride)
        modp_multiply(entry + stride, entry, base, m);
}

/* Fills modp_table_size_vartime() bytes. */
OUTLINE fastec_status modp_table_build_vartime(struct modp_table *table, const struct modp_map *map,
                                               const struct fastec_dsa_domain *domain,
                                               struct subgroup_room *room)
{
    if (modp_table_size_vartime(map, domain) == 0
        || subgroup_init_vartime(&table->group, domain, room) != FASTEC_OK)
        return FASTEC_BAD_DOMAIN;

    uint64_t *entries = (uint64_t *)(table + 1);

    entries += -(uintptr_t)entries % MODP_TABLE_ALIGNMENT / 8;
    table->splitting = modp_table_shape_vartime(map, domain);
    table->splitting.entries = entries;
    table->splitting.order = table->group.q.value;
    modp_fill_sign_vartime(entries, table, map, table->group.g, room->residue);
    modp_fill_sign_vartime(entries + table->group.p.words, table, map, table->group.g_inverse,
                           room->residue);
    return FASTEC_OK;
}

#endif
