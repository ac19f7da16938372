/* The group law of y^2 + xy = x^3 + u x^2 + b in lambda coordinates, after "Two is the fastest
 * prime: lambda coordinates for binary elliptic curves", section 3.
 *
 * Points lie in the subgroup of odd order, where x is never zero. Everything is constant-time, and
 * outputs may alias inputs. M and S count products and squares in F(2^254); the formulas are
 * arranged so that they come in independent pairs. An incomplete formula that meets one of its
 * exceptions gives Z = 0. */
#ifndef GLS254_POINT_H
#define GLS254_POINT_H

#include "field/binary_solve.h"

/* (x, lambda) with lambda = x + y/x. Never the identity. */
typedef struct {
    fe_pair xl;
} affine;

/* (X, L, Z) stands for (X/Z, L/Z), and for the identity when Z = 0. */
typedef struct {
    fe_pair xl;
    fe z;
} point;

INLINE point point_identity(void)
{
    return (point){pair_both(fe_small(1, 0)), fe_small(0, 0)};
}

INLINE point point_from_affine(affine p)
{
    return (point){p.xl, fe_small(1, 0)};
}

INLINE mask point_is_identity(const point *p)
{
    return fe_is_zero(p->z);
}

/* r = when ? p : r */
INLINE void point_copy_if(point *r, mask when, const point *p)
{
    r->xl = pair_select(when, p->xl, r->xl);
    r->z = fe_select(when, p->z, r->z);
}

INLINE affine affine_canonical(affine p)
{
    return (affine){pair_of(fe_canonical(pair_left(p.xl)), fe_canonical(pair_right(p.xl)))};
}

/* -(x, lambda) = (x, lambda + 1) */
INLINE affine affine_negate_if(mask when, affine p)
{
    return (affine){pair_add(p.xl, pair_of(fe_small(0, 0), fe_if(when, fe_small(1, 0))))};
}

INLINE affine affine_negate(affine p)
{
    return (affine){pair_add_right(p.xl, fe_small(1, 0))};
}

/* The endomorphism psi, whose square is -1: conjugate both coordinates and add u to lambda. */
INLINE affine affine_psi(affine p)
{
    return (affine){pair_add_right(pair_conjugate(p.xl), fe_small(0, 1))};
}

INLINE affine affine_psi_if(mask when, affine p)
{
    return (affine){pair_select(when, affine_psi(p).xl, p.xl)};
}

/* Makes count points affine with one inversion and 5M each. None may be the identity. */
OUTLINE void points_to_affine(affine *r, const point *p, size_t count)
{
    fe inverse = p[0].z;

    /* r[i] first holds the product of the Z before it. */
    for (size_t i = 1; i < count; i++) {
        r[i].xl = pair_of(inverse, p[i].z);
        inverse = fe_mul(inverse, p[i].z);
    }
    fe_invert(&inverse, &inverse);
    for (size_t i = count - 1; i > 0; i--) {
        fe_pair own_and_rest = pair_mul(r[i].xl, pair_both(inverse));

        r[i].xl = pair_mul(p[i].xl, pair_both(pair_left(own_and_rest)));
        inverse = pair_right(own_and_rest);
    }
    r[0].xl = pair_mul(p[0].xl, pair_both(inverse));
}

/* What every formula that doubles q starts from: 2M + 2S. */
struct tangent {
    fe t;         /* T = L^2 + LZ + uZ^2, so that x(2q) = T/Z^2 */
    fe zz;        /* Z^2 */
    fe_pair zz_w; /* Z^2, and W = L^2 + (u + 1)Z^2 */
    fe xz;        /* XZ */
};

INLINE struct tangent point_tangent(const point *q)
{
    fe_pair zz_ll = pair_sqr(pair_mix(pair_both(q->z), q->xl));
    fe_pair xz_lz = pair_mul(q->xl, pair_both(q->z));
    fe zz = pair_left(zz_ll);
    fe_pair partial = pair_add_right(zz_ll, fe_mul_u(zz));

    return (struct tangent){.t = pair_right(pair_add(partial, xz_lz)),
                            .zz = zz,
                            .zz_w = pair_add_right(partial, zz),
                            .xz = pair_left(xz_lz)};
}

/* r = 2q (Theorem 1): 4M + 4S, with no exception.
 *
 *     X' = T^2    L' = (XZ)^2 + TW    Z' = TZ^2 */
INLINE void point_double(point *r, const point *q)
{
    struct tangent d = point_tangent(q);
    fe_pair z_tw = pair_mul(pair_both(d.t), d.zz_w);
    fe_pair squares = pair_sqr(pair_of(d.t, d.xz));

    r->xl = pair_mix(squares, pair_add(squares, z_tw));
    r->z = pair_left(z_tw);
}

/* 2q + p by Theorem 3, short of its last four products: 6M + 6S.
 *
 *     A = (XZ)^2 + T(W + lambda Z^2)    B = (xZ^2 + T)^2
 *     X' = xZ^2 A^2    L' = T(A + B)^2 + (lambda + 1)Z'    Z' = AB Z^2 */
struct fused {
    fe factor;
    fe_pair by_factor;  /* times that, Z' and (lambda + 1)Z' */
    fe_pair squares;    /* A^2, and (A + B)^2 */
    fe_pair by_squares; /* xZ^2, and T */
};

INLINE struct fused point_fuse(const point *q, affine p)
{
    const struct tangent d = point_tangent(q);
    fe_pair scaled = pair_mul(p.xl, pair_both(d.zz));
    fe_pair b_xxzz = pair_sqr(pair_mix(pair_add(scaled, pair_both(d.t)), pair_both(d.xz)));
    fe a = fe_add(fe_mul(d.t, pair_right(pair_add(d.zz_w, scaled))), pair_right(b_xxzz));
    fe b = pair_left(b_xxzz);
    fe_pair zz_lzz = pair_mix(d.zz_w, pair_add(scaled, pair_both(d.zz)));

    /* Where a pair costs one product, B is multiplied in while A is still being computed. */
    return (struct fused){.factor = PAIR_PARTS == 1 ? a : fe_mul(a, b),
                          .by_factor = PAIR_PARTS == 1 ? pair_mul(pair_both(b), zz_lzz) : zz_lzz,
                          .squares = pair_sqr(pair_add_right(pair_both(a), b)),
                          .by_squares = pair_mix(scaled, pair_both(d.t))};
}

/* r = 2q + p: 10M + 6S. Exceptions: q is the identity, or 2q = p. */
INLINE void point_double_add(point *r, const point *q, affine p)
{
    const struct fused f = point_fuse(q, p);
    fe_pair z_lz = pair_mul(pair_both(f.factor), f.by_factor);
    fe_pair x_tab = pair_mul(f.by_squares, f.squares);

    r->xl = pair_mix(x_tab, pair_add(x_tab, z_lz));
    r->z = pair_left(z_lz);
}

/* Ends the addition of p to (X, L, Z), given (X, A) with A = L + lambda Z, and xZ on the left of
 * a pair: 6M + 2S.
 *
 *     B = (X + xZ)^2    X' = AX AZ x    L' = (AX + B)^2 + (lambda + 1)Z'    Z' = AZ B */
INLINE void point_chord(point *r, fe_pair x_a, fe z, fe_pair xz, affine p)
{
    fe_pair ax_az = pair_mul(pair_mix(x_a, pair_both(z)), pair_both(pair_right(x_a)));
    fe b = fe_sqr(pair_left(pair_add(x_a, xz)));
    fe_pair azx_z = pair_mul(pair_mix(p.xl, pair_both(b)), pair_both(pair_right(ax_az)));
    fe square = fe_sqr(fe_add(pair_left(ax_az), b));

    r->xl = pair_add_right(pair_mul(azx_z, pair_mix(ax_az, affine_negate(p).xl)), square);
    r->z = pair_right(azx_z);
}

/* r = q + p (Theorem 2 with one Z equal to 1): 8M + 2S. Exceptions: q is the identity, or q = p. */
INLINE void point_add_affine(point *r, const point *q, affine p)
{
    fe_pair scaled = pair_mul(p.xl, pair_both(q->z));

    point_chord(r, pair_mix(q->xl, pair_add(q->xl, scaled)), q->z, scaled, p);
}

/* r = 2q + p1 + p2 (section 4.6): 17M + 8S. The second addition needs only L + lambda2 Z of the
 * first, which comes for the price of L. Exceptions: those of its two steps. */
INLINE void point_double_add_two(point *r, const point *q, affine p1, affine p2)
{
    const struct fused f = point_fuse(q, p1);
    fe z = fe_mul(f.factor, pair_left(f.by_factor));
    fe_pair x_tab = pair_mul(f.by_squares, f.squares);
    fe_pair factors = pair_mix(p2.xl, pair_add(affine_negate(p1).xl, p2.xl));
    fe_pair scaled = pair_mul(factors, pair_both(z));

    point_chord(r, pair_mix(x_tab, pair_add(x_tab, scaled)), z, scaled, p2);
}

/* r = p + q (Theorem 2): 11M + 2S. Exceptions: either is the identity, or p = q. Returns a mask
 * that, if neither is the identity, is set just when p = q: distinct points with A = 0 would sum to
 * the point with x = 0, which has order 2.
 *
 *     U = Xp Zq    V = Xq Zp    A = Lp Zq + Lq Zp    B = (U + V)^2
 *     X' = AU AV    L' = (AV + B)^2 + AB Zq (Lp + Zp)    Z' = AB Zq Zp */
OUTLINE mask point_add(point *r, const point *p, const point *q)
{
    fe_pair from_p = pair_mul(p->xl, pair_both(q->z)), from_q = pair_mul(q->xl, pair_both(p->z));
    fe_pair sum = pair_add(from_p, from_q);
    fe a = pair_right(sum), b = fe_sqr(pair_left(sum));
    fe_pair au_az = pair_mul(pair_both(a), pair_mix(from_p, pair_both(q->z)));
    fe av = fe_mul(a, pair_left(from_q));
    fe_pair x_abz = pair_mul(au_az, pair_of(av, b));
    fe_pair z_lz = pair_mix(pair_both(p->z), pair_add(p->xl, pair_both(p->z)));

    z_lz = pair_mul(z_lz, pair_both(pair_right(x_abz)));
    r->xl = pair_mix(x_abz, pair_add_right(z_lz, fe_sqr(fe_add(av, b))));
    r->z = pair_left(z_lz);
    return fe_is_zero(a);
}

/* One copy of the doubling, for code outside the inner loops. */
OUTLINE void point_twice(point *r, const point *q)
{
    point_double(r, q);
}

/* r = p + q for any two points: 15M + 6S. */
OUTLINE void point_add_complete(point *r, const point *p, const point *q)
{
    point sum, twice;
    mask equal = point_add(&sum, p, q);

    point_twice(&twice, p);
    point_copy_if(&sum, equal, &twice);
    point_copy_if(&sum, point_is_identity(p), q);
    point_copy_if(&sum, point_is_identity(q), p);
    *r = sum;
}

#endif
