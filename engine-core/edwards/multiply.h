/* Multiples of points: of the generator from its splitting table, and of any public point. */
#ifndef EDWARDS_MULTIPLY_H
#define EDWARDS_MULTIPLY_H

#ifdef BACKEND_HAS_MERSENNE_QUAD
#include "edwards/point_quad.h"
#else
#include "edwards/point.h"
#define QUAD_TARGET
#endif

#include "scalar/naf_vartime.h"
#include "scalar/order.h"
#include "splitting/table.h"

#define GROUP_MULTIPLIERS CURVE_MULTIPLIERS
#define GROUP_IDENTITY point_identity

typedef struct entry group_entry;
typedef struct point group_sum;

INLINE void group_fetch(struct entry *entry, const struct splitting_table *table,
                        const uint64_t *row, size_t columns, uint64_t column, mask negative)
{
    (void)table;
    entry_fetch(entry, row, columns, column, negative);
}

INLINE void group_read(struct entry *entry, const struct splitting_table *table,
                       const uint64_t *words, bool negative)
{
    const fe *parts = (const fe *)words;

    (void)table;
    *entry = (struct entry){parts[negative], parts[!negative], parts[2]};
    fe_negate_if(&entry->xy_2d, mask_from_bit(negative));
}

OUTLINE QUAD_TARGET void group_lift(struct point *r, const struct entry *entry)
{
    struct affine p;

    fe_sub(&p.x, &entry->y_plus_x, &entry->y_minus_x);
    fe_half(&p.x, &p.x);
    fe_add(&p.y, &entry->y_minus_x, &p.x);
    point_from_affine(r, &p);
}

INLINE void group_add(struct point *r, const struct point *p, const struct point *q)
{
    struct addend addend;

    addend_from_point(&addend, q);
    point_add(r, p, &addend);
}

#define group_add_entry point_add_entry
#define group_double(r, p) point_double(r, p, 1)
#define group_copy_if point_copy_if

#include "splitting/evaluate.h"
#include "splitting/evaluate_vartime.h"

/* r = k G, in constant time. */
OUTLINE void edwards_multiply_base(struct projective *r, const scalar *k)
{
    struct point sum;

    splitting_multiply(&sum, &CURVE_TABLE, k->w);
    point_to_projective(r, &sum);
}

enum { EDWARDS_NAF_WIDTH = 5, EDWARDS_ODD_MULTIPLES = 1 << (EDWARDS_NAF_WIDTH - 2) };

/* r = k p. The point may have any order, so k is not reduced. */
OUTLINE QUAD_TARGET void edwards_multiply_vartime(struct point *r, const scalar *k,
                                                  const struct affine *p)
{
    struct addend odd[EDWARDS_ODD_MULTIPLES], other;
    struct point twice;
    int16_t digits[FE_BITS + 1];

    point_from_affine(r, p);
    point_double(&twice, r, 1);
    addend_from_point(&other, &twice);
    addend_from_point(&odd[0], r);
    for (size_t i = 1; i < EDWARDS_ODD_MULTIPLES; i++) {
        point_add(r, r, &other);
        addend_from_point(&odd[i], r);
    }

    point_identity(r);
    for (size_t i = naf_recode_vartime(digits, k->w, FE_BITS, EDWARDS_NAF_WIDTH, 0); i-- > 0;) {
        const struct addend *term = &odd[(size_t)(digits[i] < 0 ? -digits[i] : digits[i]) / 2];
        size_t doublings = i > 0;

        if (digits[i] < 0)
            addend_negate(&other, term);
        point_add(r, r, digits[i] < 0 ? &other : term);
        for (; i > 0 && digits[i - 1] == 0; i--)
            doublings += i > 1;
        if (doublings > 0)
            point_double(r, r, doublings);
    }
}

/* r = s G + k p */
OUTLINE void edwards_combine_vartime(struct projective *r, const scalar *s, const scalar *k,
                                     const struct affine *p)
{
    struct point sum, fixed;

    edwards_multiply_vartime(&sum, k, p);
    if (splitting_multiply_vartime(&fixed, &CURVE_TABLE, s->w))
        group_add(&sum, &sum, &fixed);
    point_to_projective(r, &sum);
}

#endif
