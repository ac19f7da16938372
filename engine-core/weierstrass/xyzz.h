/* Points as (X, Y, ZZ, ZZZ) with x = X / ZZ, y = Y / ZZZ and ZZ^3 = ZZZ^2: the cheapest form for a
 * run of additions. Outputs may alias inputs. The identity has no representation. The additions
 * give ZZ = 0 for equal or opposite operands, and X = 0 as well for equal ones. */
#ifndef WEIERSTRASS_XYZZ_H
#define WEIERSTRASS_XYZZ_H

#include "weierstrass/affine.h"

struct xyzz {
    fe x, y, zz, zzz;
};

INLINE void xyzz_from_affine(struct xyzz *r, const struct affine *p)
{
    *r = (struct xyzz){p->x, p->y, fe_one, fe_one};
}

INLINE void xyzz_copy_if(struct xyzz *r, mask when, const struct xyzz *p)
{
    copy_if((uint64_t *)r, when, (const uint64_t *)p, 4 * FE_WORDS);
}

/* r = p + q, given dx and dy: q - p, coordinate by coordinate, over p's denominators. 6M + 2S,
 * ordered so that neighbours are independent. */
INLINE void xyzz_chord(struct xyzz *r, const struct xyzz *p, const fe *dx, const fe *dy)
{
    fe square, cube, w, t;

    fe_sqr(&square, dx);
    fe_sqr(&t, dy);
    fe_mul(&cube, dx, &square);
    fe_mul(&w, &p->x, &square);
    fe_mul(&r->zz, &p->zz, &square);
    fe_sub(&t, &t, &cube);
    fe_sub(&t, &t, &w);
    fe_mul(&square, &p->y, &cube);
    fe_sub(&r->x, &t, &w);
    fe_sub(&w, &w, &r->x);
    fe_mul(&r->zzz, &p->zzz, &cube);
    fe_mul_sub(&r->y, &w, dy, &square);
}

/* 8M + 2S */
INLINE void xyzz_add_affine(struct xyzz *r, const struct xyzz *p, const struct affine *q)
{
    fe dx, dy;

    fe_mul_sub(&dx, &q->x, &p->zz, &p->x);
    fe_mul_sub(&dy, &q->y, &p->zzz, &p->y);
    xyzz_chord(r, p, &dx, &dy);
}

/* 12M + 2S */
OUTLINE void xyzz_add(struct xyzz *r, const struct xyzz *p, const struct xyzz *q)
{
    struct xyzz scaled;
    fe dx, dy;

    fe_mul(&scaled.x, &p->x, &q->zz);
    fe_mul(&scaled.y, &p->y, &q->zzz);
    fe_mul(&scaled.zz, &p->zz, &q->zz);
    fe_mul_sub(&dx, &q->x, &p->zz, &scaled.x);
    fe_mul_sub(&dy, &q->y, &p->zzz, &scaled.y);
    fe_mul(&scaled.zzz, &p->zzz, &q->zzz);
    xyzz_chord(r, &scaled, &dx, &dy);
}

/* 5M + 3S and the tangent. No input is exceptional in a group of odd order. */
OUTLINE void xyzz_double(struct xyzz *r, const struct xyzz *p)
{
    fe slope, square, cube, w;

    curve_tangent(&slope, &p->x, &p->zz);
    fe_sqr(&square, &p->y);
    fe_mul(&cube, &p->y, &square);
    fe_mul(&w, &p->x, &square);
    fe_mul(&r->zz, &p->zz, &square);
    fe_mul(&r->zzz, &p->zzz, &cube);
    fe_sqr_sub(&r->x, &slope, &w, &w);
    fe_sqr(&square, &square);
    fe_sub(&w, &w, &r->x);
    fe_mul_sub(&r->y, &w, &slope, &square);
}

OUTLINE void xyzz_to_affine(struct affine *r, const struct xyzz *p)
{
    fe inverse;

    fe_divide(&inverse, &fe_one, &p->zzz);
    fe_mul(&r->y, &p->y, &inverse);
    fe_mul(&inverse, &inverse, &p->zz);
    fe_sqr(&inverse, &inverse);
    fe_mul(&r->x, &p->x, &inverse);
}

#endif
