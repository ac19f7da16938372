/* Two points side by side: each coordinate is a pair, with the first point's on the left.
 *
 * A single addition waits for its products and for moves between lanes. Two at once need no such
 * moves, and keep the multiplier busy. Everything is constant-time, with the exceptions of
 * gls254/point.h. */
#ifndef GLS254_POINT_X2_H
#define GLS254_POINT_X2_H

#include "gls254/point.h"

typedef mask mask_x2 __attribute__((vector_size(2 * sizeof(mask))));

struct affine_x2 {
    fe_pair x, lambda;
};

struct point_x2 {
    fe_pair x, l, z;
};

INLINE struct affine_x2 affine_x2_of(affine left, affine right)
{
    return (struct affine_x2){pair_mix(left.xl, pair_both(pair_left(right.xl))),
                              pair_mix(pair_both(pair_right(left.xl)), right.xl)};
}

INLINE void point_x2_from_affine(struct point_x2 *r, const struct affine_x2 *p)
{
    *r = (struct point_x2){p->x, p->lambda, pair_both(fe_small(1, 0))};
}

INLINE void point_x2_join(struct point_x2 *r, const point p[2])
{
    const struct affine_x2 xl = affine_x2_of((affine){p[0].xl}, (affine){p[1].xl});

    *r = (struct point_x2){xl.x, xl.lambda, pair_of(p[0].z, p[1].z)};
}

INLINE void point_x2_split(point r[2], const struct point_x2 *p)
{
    r[0] = (point){pair_of(pair_left(p->x), pair_left(p->l)), pair_left(p->z)};
    r[1] = (point){pair_of(pair_right(p->x), pair_right(p->l)), pair_right(p->z)};
}

INLINE void point_x2_copy_if(struct point_x2 *r, mask_x2 when, const struct point_x2 *p)
{
    r->x = pair_select_each(when[0], when[1], p->x, r->x);
    r->l = pair_select_each(when[0], when[1], p->l, r->l);
    r->z = pair_select_each(when[0], when[1], p->z, r->z);
}

/* The formula of point_add_affine(). */
INLINE void point_x2_add_affine(struct point_x2 *r, const struct point_x2 *q,
                                const struct affine_x2 *p)
{
    const fe_pair a = pair_add(q->l, pair_mul(p->lambda, q->z)), xz = pair_mul(p->x, q->z);
    const fe_pair az = pair_mul(a, q->z), b = pair_sqr(pair_add(q->x, xz));
    const fe_pair ax = pair_mul(a, q->x), axz = pair_mul(a, xz), z = pair_mul(az, b);

    r->x = pair_mul(ax, axz);
    r->l = pair_add(pair_add(pair_sqr(pair_add(ax, b)), z), pair_mul(p->lambda, z));
    r->z = z;
}

/* The functions below are rarely called, and take one point at a time. */

OUTLINE void point_x2_add(struct point_x2 *r, const struct point_x2 *p, const struct point_x2 *q)
{
    point sums[2], addends[2];

    point_x2_split(sums, p);
    point_x2_split(addends, q);
    for (size_t i = 0; i < 2; i++)
        point_add(&sums[i], &sums[i], &addends[i]);
    point_x2_join(r, sums);
}

OUTLINE void point_x2_double(struct point_x2 *r, const struct point_x2 *p)
{
    point each[2];

    point_x2_split(each, p);
    for (size_t i = 0; i < 2; i++)
        point_twice(&each[i], &each[i]);
    point_x2_join(r, each);
}

#endif
