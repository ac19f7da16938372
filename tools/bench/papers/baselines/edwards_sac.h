/* As glv_sac.h, on -x^2 + y^2 = 1 + x^2 y^2 with the endomorphism (x, y) -> (ix, 1/y). A column
 * costs 11M + 4S: the module's addition also makes a T, which the paper leaves out. */
#ifndef BASELINES_EDWARDS_SAC_H
#define BASELINES_EDWARDS_SAC_H

#include "baselines/glv_columns.h"
#include "edwards/point.h"

/* From a point with Z = 1. */
INLINE void entry_from_point(struct entry *r, const struct point *p)
{
    fe_sub(&r->y_minus_x, &p->y, &p->x);
    fe_add(&r->y_plus_x, &p->y, &p->x);
    fe_add(&r->xy_2d, &p->t, &p->t);
}

INLINE void entry_choose(struct entry *r, mask first, const struct entry *a, const struct entry *b,
                         mask negative)
{
    fe_select(&r->y_minus_x, first, &a->y_minus_x, &b->y_minus_x);
    fe_select(&r->y_plus_x, first, &a->y_plus_x, &b->y_plus_x);
    fe_select(&r->xy_2d, first, &a->xy_2d, &b->xy_2d);
    fe_swap_if(&r->y_minus_x, &r->y_plus_x, negative);
    fe_negate_if(&r->xy_2d, negative);
}

/* single = +-p and sum = single +- phi(p), by the signs that it takes from the halves. r is room.
 */
OUTLINE void edwards_sac_prepare(struct entry *single, struct entry *sum, struct point *r,
                                 const struct affine *p, struct half halves[2])
{
    struct affine q = *p;

    fe_negate_if(&q.x, glv_take_sign(&halves[0]));
    point_from_affine(r, &q);
    entry_from_point(single, r);

    *r = (struct point){.y = fe_one, .z = p->y};
    fe_mul(&r->t, &p->x, &edwards_i);
    fe_negate_if(&r->t, glv_take_sign(&halves[1]));
    fe_mul(&r->x, &r->t, &p->y);
    point_add_entry(r, r, single);

    fe_divide(&r->z, &fe_one, &r->z);
    fe_mul(&q.x, &r->x, &r->z);
    fe_mul(&q.y, &r->y, &r->z);
    point_from_affine(r, &q);
    entry_from_point(sum, r);
}

/* r = k p, for k in [1, n). */
OUTLINE void edwards_sac_multiply(struct point *r, const struct affine *p, const uint64_t *k)
{
    struct half halves[2], minus, both;
    struct entry single, sum, entry;

    glv_split(halves, k);
    edwards_sac_prepare(&single, &sum, r, p, halves);
    glv_align(&minus, &both, halves);

    point_identity(r);
    for (size_t i = GLV_COLUMNS; i-- > 0;) {
        if (i != GLV_COLUMNS - 1)
            point_double(r, r, 1);
        entry_choose(&entry, half_bit(&both, i), &sum, &single, half_bit(&minus, i));
        point_add_entry(r, r, &entry);
    }

    sum = (struct entry){fe_one, fe_one, fe_zero};
    entry_choose(&entry, half_bit(&halves[0], 0), &sum, &single, ~(mask)0);
    point_add_entry(r, r, &entry);
}

#endif
