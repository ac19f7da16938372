/* The steps of weierstrass/ladder.h: eleven multiplications, in three rounds of four.
 *
 * With G = (XR - XQ)^2 known, a step from (Q, R) to (S, T) = (Q - R, 2R) is
 *
 *     A = XQ G,   B = XR G,   L = YQ YR,       H = YR^2    then  J = B - L,  M = J + B - H
 *     XS = H L,   U = B J,    V = H (A - L),   W = L J     then  D = U + V,  XT = XS + D
 *     G' = D^2,   YS = (W + V) H,   D M                    then  YT = YS + D M
 */
#ifndef WEIERSTRASS_LADDER_QUAD_H
#define WEIERSTRASS_LADDER_QUAD_H

#include "kernels/montgomery_quad.h"
#include "weierstrass/quad.h"

/* (A, B, L, H), and (L, J, A - L, M). */
INLINE void ladder_first_round(fe *products, fe *sums, const fe *x, const fe *y)
{
    quad t[2 * QUAD_LIMBS], *const loose = t + QUAD_LIMBS, terms[QUAD_LIMBS];
    fe a, b;

    fe_pick(&a, x, y, (quad){0, 1, 6, 7});
    fe_pick(&b, y, y, (quad){0, 1, 3, 3});
    fe_product(t, &a, &b, false);
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++) {
        const quad m = loose[i], first = quad_pick(m, m, (quad){2, 1, 0, 1});

        terms[i] = first - quad_pick(m, (quad){0}, (quad){4, 2, 2, 2})
                   + ((first - m) & (quad){0, 0, 0, -1});
    }
    fe_settle(sums, terms);
    fe_carry(products, loose);
}

/* (XS, XT, D, W + V). */
INLINE void ladder_second_round(fe *x, const fe *products, const fe *sums)
{
    quad t[2 * QUAD_LIMBS], *const loose = t + QUAD_LIMBS;
    fe a, b;

    fe_pick(&a, products, products, (quad){3, 1, 3, 2});
    fe_pick(&b, sums, sums, (quad){0, 1, 2, 1});
    fe_product(t, &a, &b, false);
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++) {
        const quad m = loose[i];

        loose[i] = quad_pick(m, m, (quad){0, 1, 1, 3}) + quad_pick(m, (quad){0}, (quad){4, 2, 2, 2})
                   + (quad_neighbours(m) & (quad){0, -1, 0, 0});
    }
    fe_settle(x, loose);
}

/* (G', G', YS, YT), from the second round's result and (-, -, H, M). */
INLINE void ladder_third_round(fe *y, const fe *x, const fe *factors)
{
    quad t[2 * QUAD_LIMBS], *const loose = t + QUAD_LIMBS;
    fe a, b;

    fe_pick(&a, x, x, (quad){2, 2, 3, 2});
    fe_pick(&b, x, factors, (quad){2, 2, 6, 7});
    fe_product(t, &a, &b, false);
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        loose[i] += quad_neighbours(loose[i]) & (quad){0, 0, 0, -1};
    fe_settle(y, loose);
}

/* From (XQ, XR, -, -) and (G, G, YQ, YR), exchanged first where `swap` is set, to the same of S
 * and T. The last lane of `factors` becomes M. */
INLINE void ladder_step(fe *x, fe *y, fe *factors, mask swap)
{
    const quad when = (quad){0} + (int64_t)swap;
    fe products, sums;

    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++) {
        x->limb[i] = quad_swap_if(x->limb[i], when);
        y->limb[i] = quad_swap_if(y->limb[i], when);
    }
    ladder_first_round(&products, &sums, x, y);
    fe_pick(factors, &products, &sums, (quad){3, 3, 3, 7});
    ladder_second_round(x, &products, &sums);
    ladder_third_round(y, x, factors);
}

void quad_ladder(uint64_t *state, const uint64_t *swaps)
{
    const uint64_t *const start[] = {state, state + FE_WORDS, state + 2 * FE_WORDS,
                                     state + 3 * FE_WORDS};
    fe x, y, factors;

    fe_gather(&x, start, (quad){0});
    fe_sqr(&y, &x);
    fe_pick(&y, &y, &x, (quad){1, 1, 6, 7});

    for (size_t step = FE_BITS; step-- > 0;)
        ladder_step(&x, &y, &factors, mask_from_bit(swaps[step / 64] >> step % 64 & 1));

    fe_lane(state, &x, 0);
    fe_lane(state + FE_WORDS, &x, 1);
    fe_lane(state + 2 * FE_WORDS, &y, 2);
    fe_lane(state + 3 * FE_WORDS, &factors, 3);
}

#endif
