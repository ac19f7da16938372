/* Points as (X, Y, Z) with x = X / Z^2 and y = Y / Z^3: the cheapest form for a run of doublings.
 * Z = 0 is the identity. Outputs may alias inputs. */
#ifndef WEIERSTRASS_JACOBIAN_H
#define WEIERSTRASS_JACOBIAN_H

#include "weierstrass/affine.h"

struct jacobian {
    fe x, y, z;
};

INLINE void jacobian_from_affine(struct jacobian *r, const struct affine *p)
{
    *r = (struct jacobian){p->x, p->y, fe_one};
}

INLINE void jacobian_copy_if(struct jacobian *r, mask when, const struct jacobian *p)
{
    copy_if((uint64_t *)r, when, (const uint64_t *)p, 3 * FE_WORDS);
}

OUTLINE void jacobian_to_xyzz(struct xyzz *r, const struct jacobian *p)
{
    r->x = p->x;
    r->y = p->y;
    fe_sqr(&r->zz, &p->z);
    fe_mul(&r->zzz, &r->zz, &p->z);
}

/* 4M + 4S for a = -3, 3M + 4S for a = 0, otherwise 4M + 6S. Right for every input. */
OUTLINE void jacobian_double(struct jacobian *r, const struct jacobian *p)
{
    fe slope, zz, square, w;

    if (!CURVE_A_IS_ZERO)
        fe_sqr(&zz, &p->z);
    fe_sqr(&square, &p->y);
    curve_tangent(&slope, &p->x, &zz);
    fe_mul(&w, &square, &p->x);
    fe_mul(&r->z, &p->y, &p->z);
    fe_sqr_sub(&r->x, &slope, &w, &w);
    fe_sqr(&square, &square);
    fe_sub(&w, &w, &r->x);
    fe_mul_sub(&r->y, &w, &slope, &square);
}

/* 8M + 3S. p must not be the identity. Opposite points give the identity, as they should; equal
 * ones give (0, 0, 0). */
OUTLINE void jacobian_add_affine(struct jacobian *r, const struct jacobian *p,
                                 const struct affine *q)
{
    fe dx, dy, square, cube, w;

    fe_sqr(&square, &p->z);
    fe_mul(&dy, &q->y, &p->z);
    fe_mul_sub(&dx, &q->x, &square, &p->x);
    fe_mul_sub(&dy, &dy, &square, &p->y);
    fe_sqr(&square, &dx);
    fe_mul(&r->z, &p->z, &dx);
    fe_mul(&w, &p->x, &square);
    fe_mul(&cube, &dx, &square);
    fe_add(&square, &w, &w);
    fe_sqr_sub(&r->x, &dy, &square, &cube);
    fe_mul(&cube, &cube, &p->y);
    fe_sub(&w, &w, &r->x);
    fe_mul_sub(&r->y, &w, &dy, &cube);
}

/* Whether an addition that gave this result met equal points. */
INLINE mask jacobian_met_equal(const struct jacobian *sum)
{
    return fe_is_zero(&sum->z) & fe_is_zero(&sum->x);
}

#endif
