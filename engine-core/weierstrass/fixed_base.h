/* The curve as a group for the splitting evaluator. constants.h declares CURVE_TABLE, except in a
 * build without tables. */
#ifndef WEIERSTRASS_FIXED_BASE_H
#define WEIERSTRASS_FIXED_BASE_H

#include "splitting/table.h"
#include "weierstrass/affine.h"
#include "weierstrass/quad.h"

typedef struct affine group_entry;
typedef struct xyzz group_sum;

INLINE void group_fetch(group_entry *entry, const struct splitting_table *table,
                        const uint64_t *row, size_t columns, uint64_t column, mask negative)
{
    (void)table;
    affine_fetch(entry, row, columns, column, negative);
}

INLINE void group_read(group_entry *entry, const struct splitting_table *table,
                       const uint64_t *words, bool negative)
{
    (void)table;
    memcpy(entry, words, sizeof *entry);
    fe_negate_if(&entry->y, mask_from_bit(negative));
}

#define group_lift xyzz_from_affine
#define group_add_entry xyzz_add_affine
#define group_add xyzz_add
#define group_double xyzz_double
#define group_copy_if xyzz_copy_if

#include "splitting/evaluate.h"

/* r = k G, for a k that the table serves and that is not zero. */
INLINE void curve_multiply_base(struct xyzz *r, const uint64_t *k)
{
#if CURVE_IS_FOUR_WAY
    quad_multiply_base((uint64_t *)r, k);
#else
    splitting_multiply(r, &CURVE_TABLE, k);
#endif
}

#endif
