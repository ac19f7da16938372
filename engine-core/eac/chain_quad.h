/* The (X, Y)-only chain with three multiplications at a time.
 *
 * With dX and dY the differences V - U, and A = dX^2 already known, ZADDu takes two rounds:
 *
 *     W0 = X0 A,   W1 = X1 A,   D = dY^2        then  X3 = D - W0 - W1,  E = W1 - W0,  F = W0 - X3
 *     Yu = Y0 E,   T = dY F,    A' = F^2        then  Y3 = T - Yu
 *
 * U becomes (W0, Yu) and V becomes (X3, Y3). A' is the next step's A, whether or not the points
 * are swapped first. */
#ifndef EAC_CHAIN_QUAD_H
#define EAC_CHAIN_QUAD_H

#include "eac/chain.h"
#include "kernels/mersenne_quad.h"

/* From (W0, W1, D, -) to (E, F, X0, X1) after the swap. */
INLINE QUAD_TARGET void chain_finish_x(fe4 *x, mask big)
{
    const quad zero = {0}, when = {0, 0, (int64_t)big, (int64_t)big};

    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++) {
        const quad m = x->limb[i], sum = m + quad_neighbours(m);
        const quad terms = quad_pick(m, sum, (quad){1, 4, 0, 2}) /* W1, W0 + W1, W0, D */
                           + quad_pick(m, zero, (quad){4, 0, 4, 4})
                           - (quad_pick(m, sum, (quad){0, 2, 0, 4}) & (quad){-1, -1, 0, -1});

        x->limb[i] = quad_swap_if(terms, when);
    }
    fe4_tighten(x);
}

/* From (Yu, T, A, -) to (Y0, dY, A, -) after the swap. */
INLINE QUAD_TARGET void chain_finish_y(fe4 *y, mask big)
{
    const quad second = {0, -1, 0, 0}, when = {(int64_t)big, (int64_t)big, 0, 0};

    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++) {
        const quad m = y->limb[i], both = quad_swap_if(m - (quad_neighbours(m) & second), when);

        y->limb[i] = both - (quad_neighbours(both) & second);
    }
    fe4_tighten(y);
}

/* As chain_walk() without Z. A step starts from a = (X0, X1, dY, Y0) and b = (A, A, dY, -). What
 * the next round needs rides in the lane that this one does not use, so all stays in registers. */
OUTLINE QUAD_TARGET void chain_walk_xy(struct affine *v, const struct chain *chain)
{
    fe4 a, b, product;
    fe x0 = v->x, t;

    /* P and phi(P) share their y, so dY starts as zero. */
    fe_mul(&v->x, &v->x, &eac_beta);
    fe_swap_if(&x0, &v->x, chain_is_big(chain, 0));
    fe_sub(&t, &v->x, &x0);
    fe_sqr(&t, &t);
    fe4_set(&a, &x0, &v->x, &fe_zero, &v->y);
    fe4_set(&b, &t, &t, &fe_zero, &fe_zero);

    for (size_t next = 1; next <= CHAIN_STEPS + 1; next++) {
        const mask big = next < CHAIN_STEPS ? chain_is_big(chain, next) : 0;

        fe4_mul(&product, &a, &b);
        chain_finish_x(&product, big);
        fe4_pick(&a, &a, &product, (quad){3, 2, 5, 6});       /* Y0, dY, F, X0 */
        fe4_pick(&b, &product, &product, (quad){0, 1, 1, 3}); /* E, F, F, X1 */

        fe4_mul(&product, &a, &b);
        chain_finish_y(&product, big);
        fe4_pick(&a, &a, &b, (quad){3, 7, 0, 0});
        fe4_pick(&a, &a, &product, (quad){0, 1, 5, 4});
        fe4_pick(&b, &product, &product, (quad){2, 2, 1, 1});
    }

    fe4_get(&v->x, &a, 1);
    fe4_get(&t, &a, 2);
    fe4_get(&v->y, &a, 3);
    fe_add(&v->y, &v->y, &t);
}

#endif
