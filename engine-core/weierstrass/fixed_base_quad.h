/* The curve as a group for the splitting evaluator, four rows at a time. Each lane gathers every
 * fourth row in accumulators of its own, and the lanes are added at the end. They hold different
 * rows, so the evaluator's argument that no addition is exceptional covers that too. */
#ifndef WEIERSTRASS_FIXED_BASE_QUAD_H
#define WEIERSTRASS_FIXED_BASE_QUAD_H

#include "kernels/montgomery_quad.h"
#include "splitting/recode.h"
#include "weierstrass/quad.h"

static const fe curve_a = QUAD_A;

#include "weierstrass/xyzz.h"

#define GROUP_WAYS 4
#define GROUP_MULTIPLIERS CURVE_MULTIPLIERS

typedef struct affine group_entry;
typedef struct xyzz group_sum;
typedef quad group_mask;

INLINE quad group_chosen(const struct splitting_digit *digits, size_t multiplier)
{
    const lanes found = {digits[0].multiplier, digits[1].multiplier, digits[2].multiplier,
                         digits[3].multiplier};

    return (quad)lanes_equal(found, lanes_splat(multiplier));
}

OUTLINE void group_fetch_rows(group_entry *entry, const struct splitting_table *table, size_t row,
                              const struct splitting_digit *digits)
{
    uint64_t found[GROUP_WAYS][2 * FE_WORDS];
    const uint64_t *x[GROUP_WAYS], *y[GROUP_WAYS];
    quad negative;

    UNROLL
    for (size_t i = 0; i < GROUP_WAYS; i++) {
        splitting_scan(found[i], 2 * FE_WORDS, table, row + i, digits[i].column);
        x[i] = found[i];
        y[i] = found[i] + FE_WORDS;
    }
    negative = (quad){
        (int64_t)mask_from_bit(digits[0].negative), (int64_t)mask_from_bit(digits[1].negative),
        (int64_t)mask_from_bit(digits[2].negative), (int64_t)mask_from_bit(digits[3].negative)};
    fe_gather(&entry->x, x, (quad){0});
    fe_gather(&entry->y, y, negative);
}

OUTLINE void group_copy_if(struct xyzz *r, quad when, const struct xyzz *p)
{
    fe_copy_if(&r->x, when, &p->x);
    fe_copy_if(&r->y, when, &p->y);
    fe_copy_if(&r->zz, when, &p->zz);
    fe_copy_if(&r->zzz, when, &p->zzz);
}

#define group_lift xyzz_from_affine
#define group_add_entry xyzz_add_affine
#define group_add xyzz_add
#define group_double xyzz_double

#include "splitting/evaluate.h"

/* Adds to each lane the one that `from` names. `other` is a temporary. */
OUTLINE void add_lanes(struct splitting_accumulator *total, quad from,
                       struct splitting_accumulator *other)
{
    fe *const coordinates[] = {&other->sum.x, &other->sum.y, &other->sum.zz, &other->sum.zzz};

    *other = *total;
    for (size_t c = 0; c < 4; c++)
        fe_pick(coordinates[c], coordinates[c], coordinates[c], from);
    other->empty = quad_pick(other->empty, from, from);
    splitting_merge(&total->sum, &total->empty, other);
}

void quad_multiply_base(uint64_t *r, const uint64_t *k)
{
    struct splitting_accumulator total;
    struct splitting_scratch scratch;

    total.empty = splitting_multiply_in(&scratch, &total.sum, &CURVE_TABLE, k);
    add_lanes(&total, (quad){2, 3, 0, 1}, scratch.y);
    add_lanes(&total, (quad){1, 0, 3, 2}, scratch.y);
    fe_lane(r, &total.sum.x, 0);
    fe_lane(r + FE_WORDS, &total.sum.y, 0);
    fe_lane(r + 2 * FE_WORDS, &total.sum.zz, 0);
    fe_lane(r + 3 * FE_WORDS, &total.sum.zzz, 0);
}

#endif
