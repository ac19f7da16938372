/* k * G from the splitting table or, in a build without tables, as for any other point. */
#ifndef GLS254_FIXED_BASE_H
#define GLS254_FIXED_BASE_H

#include "gls254/multiply.h"

#if GLS254_HAS_TABLES

#include "backends/scan.h"
#include "splitting/table.h"

extern const struct splitting_table fastec_gls254_table;

typedef affine group_entry;
typedef point group_sum;

INLINE void group_fetch(affine *entry, const struct splitting_table *table, const uint64_t *row,
                        size_t columns, uint64_t column, mask negative)
{
    uint64_t words[PAIR_WORDS];

    (void)table;
    scan(words, PAIR_WORDS, row, PAIR_WORDS, columns, column);
    *entry = affine_negate_if(negative, (affine){pair_load(words)});
}

INLINE void group_lift(point *sum, const affine *entry)
{
    *sum = point_from_affine(*entry);
}

INLINE void group_add_entry(point *r, const point *a, const affine *entry)
{
    point_add_affine(r, a, *entry);
}

INLINE void group_add(point *r, const point *a, const point *b)
{
    point_add(r, a, b);
}

INLINE void group_double(point *r, const point *a)
{
    point_twice(r, a);
}

INLINE void group_copy_if(point *r, mask when, const point *a)
{
    point_copy_if(r, when, a);
}

#include "splitting/evaluate_vartime.h"

/* r = k * G, in constant time; the identity for k = 0. */
INLINE void base_multiply(point *r, const scalar *k)
{
    const mask zero = splitting_multiply(r, &fastec_gls254_table, k->words);

    r->z = fe_if(~zero, r->z);
}

INLINE void base_multiply_vartime(point *r, const scalar *k)
{
    const mask zero = splitting_multiply_vartime(r, &fastec_gls254_table, k->words);

    r->z = fe_if(~zero, r->z);
}

#else

INLINE void base_multiply(point *r, const scalar *k)
{
    const affine generator = {pair_load(gls254_generator)};

    point_multiply(r, k, &generator);
}

INLINE void base_multiply_vartime(point *r, const scalar *k)
{
    base_multiply(r, k);
}

#endif
#endif
