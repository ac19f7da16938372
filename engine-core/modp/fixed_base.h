/* A subgroup modulo p as a group for splitting/, which writes it additively. Its operations are
 * complete, so a table's shape needs no bound.
 *
 * An inverse is not free here, so an entry is two residues: a power of g, then its inverse. */
#ifndef MODP_FIXED_BASE_H
#define MODP_FIXED_BASE_H

#include "modp/subgroup.h"
#include "splitting/table.h"

/* The entries follow this header. */
struct modp_table {
    struct splitting_table splitting; /* first: the evaluator passes it to group_fetch */
    struct subgroup group;
};

typedef struct {
    uint64_t residue[MODP_WORDS_MAX];
    const struct modp *m;
} group_entry, group_sum;

INLINE void group_fetch(group_entry *entry, const struct splitting_table *table,
                        const uint64_t *row, size_t columns, uint64_t column, mask negative)
{
    entry->m = &((const struct modp_table *)table)->group.p;
    modp_scan(entry->residue, row, 2 * columns, 2 * column + (negative & 1), entry->m);
}

INLINE void group_read(group_entry *entry, const struct splitting_table *table,
                       const uint64_t *words, bool negative)
{
    entry->m = &((const struct modp_table *)table)->group.p;
    modp_copy(entry->residue, words + negative * entry->m->words, entry->m);
}

INLINE void group_lift(group_sum *sum, const group_entry *entry)
{
    sum->m = entry->m;
    modp_copy(sum->residue, entry->residue, entry->m);
}

INLINE void group_add(group_sum *r, const group_sum *a, const group_sum *b)
{
    r->m = a->m;
    modp_multiply(r->residue, a->residue, b->residue, a->m);
}

#define group_add_entry group_add

INLINE void group_double(group_sum *r, const group_sum *a)
{
    r->m = a->m;
    modp_square(r->residue, a->residue, a->m);
}

INLINE void group_copy_if(group_sum *r, mask when, const group_sum *a)
{
    modp_copy_if(r->residue, when, a->residue, a->m);
}

#include "splitting/evaluate.h"

struct modp_table_scratch {
    struct splitting_scratch splitting;
    group_sum power;
};

/* The residue r = g^k, for k in [1, q), in constant time. */
OUTLINE void modp_table_power(uint64_t *r, const struct modp_table *table, const uint64_t *k,
                              struct modp_table_scratch *scratch)
{
    splitting_multiply_in(&scratch->splitting, &scratch->power, &table->splitting, k);
    modp_copy(r, scratch->power.residue, scratch->power.m);
}

#endif
