/* The (X, Y)-only chain with three multiplications at a time.
 *
 * ZADDu is symmetric but for the point B that it keeps, so nothing is swapped: masks choose B's
 * coordinates from U's and V's. With F = X(U) - X(V), G = Y(V) - Y(U) and A = F^2, a step is
 *
 *     W = X(U) A,    P = F A,    D = G^2    then  X(U') = X(B) A,   F' = X(U') + 2W - P - D
 *     Q = Y(B) P,    T = G F',   A' = F'^2  then  Y(U') = -Q,       G' = T + 2Q
 *
 * X lives in the upper two lanes and Y in the lower two, so that little crosses between them:
 *
 *     x = (P, F, X(U), F)     y = (Y(B), G, A, A)     both = (Y(B), G, X(U), F)
 *
 * The first round is y * both, and the second x * both. */
#ifndef EAC_CHAIN_QUAD_H
#define EAC_CHAIN_QUAD_H

#include "eac/chain.h"
#include "kernels/mersenne_quad.h"

/* From (-, D, W, P) to x. B is V in a big step, and X(V) A = W - P. */
INLINE QUAD_TARGET void chain_finish_x(fe4 *x, mask big)
{
    const quad when = {0, (int64_t)big, 0, (int64_t)big};

    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++) {
        const quad d = quad_shuffle(x->limb[i], x->limb[i], (quad){0, 1, 0, 1});
        const quad p = quad_shuffle(x->limb[i], x->limb[i], (quad){2, 3, 2, 3});
        const quad w = quad_neighbours(p), kept = w - (p & when), f = kept + (w + w - p - d);
        const quad even = quad_shuffle(kept, quad_neighbours(kept), (quad){0, 1, 6, 7});

        x->limb[i] = quad_shuffle(even, f, (quad){0, 5, 2, 7});
    }
    fe4_tighten(x);
}

/* From (Q, T, -, A) to y, for the next step's B. */
INLINE QUAD_TARGET void chain_finish_y(fe4 *y, mask big)
{
    const quad first = {-1, 0, 0, 0}, when = {(int64_t)big, -1, -1, -1};

    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++) {
        const quad q = y->limb[i] & first, g = y->limb[i] + quad_neighbours(q + q);

        y->limb[i] = (quad_odd_lanes(g) & when) - q;
    }
    fe4_tighten(y);
}

/* As chain_walk() without Z. The steps past the chain count as big, which leaves Y(V) in y. */
OUTLINE QUAD_TARGET void chain_walk_xy(struct affine *v, const struct chain *chain)
{
    const quad y_then_x = {0, 1, 6, 7};
    mask big = chain_is_big(chain, 0);
    fe4 x, y, both;
    fe f, a;

    /* P and phi(P) share their y, so G starts as zero. */
    fe_mul(&f, &v->x, &eac_beta);
    fe_sub(&f, &v->x, &f);
    fe_sqr(&a, &f);
    fe4_set(&y, &v->y, &fe_zero, &a, &a);
    fe4_set(&both, &v->y, &fe_zero, &v->x, &f);

    for (size_t next = 1; next <= CHAIN_STEPS + 1; next++) {
        fe4_mul(&x, &y, &both);
        chain_finish_x(&x, big);
        fe4_pick(&both, &both, &x, y_then_x);

        big = next < CHAIN_STEPS ? chain_is_big(chain, next) : ~(mask)0;
        fe4_mul(&y, &x, &both);
        chain_finish_y(&y, big);
        fe4_pick(&both, &y, &both, y_then_x);
    }

    fe4_get(&v->y, &both, 0);
    fe4_get(&v->x, &both, 2);
    fe4_get(&f, &both, 3);
    fe_sub(&v->x, &v->x, &f);
}

#endif
