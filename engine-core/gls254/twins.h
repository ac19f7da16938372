/* Two points side by side: each coordinate is a pair, with one twin's on the left.
 *
 * A lone addition waits for its products and for moves between lanes. Twins have no such moves, and
 * keep the multiplier busy. Everything is constant-time, with the exceptions of gls254/point.h. */
#ifndef GLS254_TWINS_H
#define GLS254_TWINS_H

#include "gls254/point.h"

typedef mask twin_mask __attribute__((vector_size(2 * sizeof(mask))));

struct affine_twins {
    fe_pair x, lambda;
};

struct twins {
    fe_pair x, l, z;
};

INLINE struct affine_twins affine_twins_of(affine left, affine right)
{
    return (struct affine_twins){pair_mix(left.xl, pair_both(pair_left(right.xl))),
                                 pair_mix(pair_both(pair_right(left.xl)), right.xl)};
}

INLINE void twins_from_affine(struct twins *r, const struct affine_twins *p)
{
    *r = (struct twins){p->x, p->lambda, pair_both(fe_small(1, 0))};
}

INLINE void twins_join(struct twins *r, const point p[2])
{
    const struct affine_twins xl = affine_twins_of((affine){p[0].xl}, (affine){p[1].xl});

    *r = (struct twins){xl.x, xl.lambda, pair_of(p[0].z, p[1].z)};
}

INLINE void twins_part(point r[2], const struct twins *p)
{
    r[0] = (point){pair_of(pair_left(p->x), pair_left(p->l)), pair_left(p->z)};
    r[1] = (point){pair_of(pair_right(p->x), pair_right(p->l)), pair_right(p->z)};
}

INLINE void twins_copy_if(struct twins *r, twin_mask when, const struct twins *p)
{
    r->x = pair_select_each(when[0], when[1], p->x, r->x);
    r->l = pair_select_each(when[0], when[1], p->l, r->l);
    r->z = pair_select_each(when[0], when[1], p->z, r->z);
}

/* The formula of point_add_affine(). */
INLINE void twins_add_affine(struct twins *r, const struct twins *q, const struct affine_twins *p)
{
    const fe_pair a = pair_add(q->l, pair_mul(p->lambda, q->z)), xz = pair_mul(p->x, q->z);
    const fe_pair az = pair_mul(a, q->z), b = pair_sqr(pair_add(q->x, xz));
    const fe_pair ax = pair_mul(a, q->x), axz = pair_mul(a, xz), z = pair_mul(az, b);

    r->x = pair_mul(ax, axz);
    r->l = pair_add(pair_add(pair_sqr(pair_add(ax, b)), z), pair_mul(p->lambda, z));
    r->z = z;
}

/* The rest are rare, and take one twin at a time. */

OUTLINE void twins_add(struct twins *r, const struct twins *p, const struct twins *q)
{
    point sums[2], addends[2];

    twins_part(sums, p);
    twins_part(addends, q);
    for (size_t i = 0; i < 2; i++)
        point_add(&sums[i], &sums[i], &addends[i]);
    twins_join(r, sums);
}

OUTLINE void twins_double(struct twins *r, const struct twins *p)
{
    point each[2];

    twins_part(each, p);
    for (size_t i = 0; i < 2; i++)
        point_twice(&each[i], &each[i]);
    twins_join(r, each);
}

#endif
