/* Points as (X, Y, ZZ, ZZZ) with x = X / ZZ, y = Y / ZZZ and ZZ^3 = ZZZ^2: the cheapest form for a
 * run of additions. Outputs may alias inputs. The identity has no representation. The additions
 * give ZZ = 0 for equal or opposite operands, and X = 0 as well for equal ones.
 *
 * The formulas serve any field: define fe, its operations and curve_a before including. */
#ifndef WEIERSTRASS_XYZZ_H
#define WEIERSTRASS_XYZZ_H

struct affine {
    fe x, y;
};

struct xyzz {
    fe x, y, zz, zzz;
};

INLINE void xyzz_from_affine(struct xyzz *r, const struct affine *p)
{
    *r = (struct xyzz){p->x, p->y, fe_one, fe_one};
}

/* r = p + q, given dx and dy: q - p, coordinate by coordinate, over p's denominators. 6M + 2S,
 * ordered so that neighbours are independent. dx is destroyed. */
INLINE void xyzz_chord(struct xyzz *r, const struct xyzz *p, fe *dx, const fe *dy)
{
    fe square, w, t, *const cube = dx;

    fe_sqr(&square, dx);
    fe_sqr(&t, dy);
    fe_mul(cube, dx, &square);
    fe_mul(&w, &p->x, &square);
    fe_mul(&r->zz, &p->zz, &square);
    fe_sub(&t, &t, cube);
    fe_sub(&t, &t, &w);
    fe_mul(&square, &p->y, cube);
    fe_sub(&r->x, &t, &w);
    fe_sub(&w, &w, &r->x);
    fe_mul(&r->zzz, &p->zzz, cube);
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

/* 12M + 2S. r holds p over the common denominators on the way, so it must not be q. */
OUTLINE void xyzz_add(struct xyzz *r, const struct xyzz *p, const struct xyzz *q)
{
    fe dx, dy;

    fe_mul(&r->x, &p->x, &q->zz);
    fe_mul(&r->y, &p->y, &q->zzz);
    fe_mul_sub(&dx, &q->x, &p->zz, &r->x);
    fe_mul_sub(&dy, &q->y, &p->zzz, &r->y);
    fe_mul(&r->zz, &p->zz, &q->zz);
    fe_mul(&r->zzz, &p->zzz, &q->zzz);
    xyzz_chord(r, r, &dx, &dy);
}

/* r = (3 x^2 + a zz^2) / 2, the numerator of the tangent's slope where zz is Z^2. */
INLINE void curve_tangent(fe *r, const fe *x, const fe *zz)
{
    fe t, u;

    if (CURVE_A_IS_MINUS_3) {
        fe_sub(&t, x, zz);
        fe_add(&u, x, zz);
        fe_mul(&t, &t, &u);
    } else {
        fe_sqr(&t, x);
    }
    if (CURVE_A_IS_MINUS_3 || CURVE_A_IS_ZERO) {
        fe_half(&u, &t);
    } else {
        fe_sqr(&u, zz);
        fe_mul(&u, &u, &curve_a);
        fe_add(&u, &u, &t);
        fe_half(&u, &u);
    }
    fe_add(r, &t, &u);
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

#endif
