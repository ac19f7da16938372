/* k * G from the splitting table or, in a build without tables, as for any other point. */
#ifndef GLS254_FIXED_BASE_H
#define GLS254_FIXED_BASE_H

#include "gls254/multiply.h"

#if GLS254_HAS_TABLES

#include "gls254/point_x2.h"
#include "splitting/recode.h"

/* Two accumulators take alternate rows, and are added at the end. They hold different rows, so the
 * evaluator's argument that no addition is exceptional covers that too. */
#define GROUP_WAYS 2
#define GROUP_MULTIPLIERS GLS254_MULTIPLIERS

typedef struct affine_x2 group_entry;
typedef struct point_x2 group_sum;
typedef mask_x2 group_mask;

INLINE mask_x2 group_chosen(const struct splitting_digit *digits, size_t multiplier)
{
    return (mask_x2){mask_equal(digits[0].multiplier, multiplier),
                     mask_equal(digits[1].multiplier, multiplier)};
}

INLINE void group_fetch_rows(group_entry *entry, const struct splitting_table *table, size_t row,
                             const struct splitting_digit *digits)
{
    affine found[GROUP_WAYS];

    UNROLL
    for (size_t i = 0; i < GROUP_WAYS; i++) {
        uint64_t words[PAIR_WORDS];

        splitting_scan(words, PAIR_WORDS, table, row + i, digits[i].column);
        found[i] = affine_negate_if(mask_from_bit(digits[i].negative), (affine){pair_load(words)});
    }
    *entry = affine_x2_of(found[0], found[1]);
}

#define group_lift point_x2_from_affine
#define group_add_entry point_x2_add_affine
#define group_add point_x2_add
#define group_double point_x2_double
#define group_copy_if point_x2_copy_if

#include "splitting/evaluate.h"

/* r = k * G, in constant time; the identity for k = 0. */
INLINE void base_multiply(point *r, const scalar *k)
{
    struct point_x2 sums;
    point halves[2];
    const mask_x2 empty = splitting_multiply(&sums, &CURVE_TABLE, k->words);

    point_x2_split(halves, &sums);
    point_add(r, &halves[0], &halves[1]);
    point_copy_if(r, empty[0], &halves[1]);
    point_copy_if(r, empty[1], &halves[0]);
    r->z = fe_if(~(empty[0] & empty[1]), r->z);
}

#else

INLINE void base_multiply(point *r, const scalar *k)
{
    const affine generator = {pair_load(gls254_generator)};

    point_multiply(r, k, &generator);
}

#endif
#endif
