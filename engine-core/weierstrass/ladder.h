/* Constant-time multiplication of a point P by the ladder of Hamburg, "Faster Montgomery and
 * double-add ladders for short Weierstrass curves". It makes more multiplications than windows do,
 * but four at a time; ladder_quad.h has its steps.
 *
 * Q = jP and R = -(j + 1)P lie on a line with P. The three share a Z, which is not kept: a point is
 * X = (x - x(P)) Z^2 and Y = 2y Z^3, and M is twice the line's slope, times Z. */
#ifndef WEIERSTRASS_LADDER_H
#define WEIERSTRASS_LADDER_H

#include "scalar/order.h"
#include "weierstrass/coz.h"
#include "weierstrass/jacobian.h"
#include "weierstrass/quad.h"

enum { LADDER_WORDS = FE_WORDS + 1 };

/* Whether the ladder can multiply p. It needs a four-way field. Z is recovered from the ratio of
 * P's coordinates, so neither may be zero; in a group of odd order y never is. */
INLINE bool ladder_supports_vartime(const struct affine *p)
{
    return CURVE_IS_FOUR_WAY && !fe_is_zero(&p->x);
}

/* bits = k + n or k + 2n, whichever has its top bit at FE_BITS, for a k below half of n. */
INLINE void ladder_recode(uint64_t bits[LADDER_WORDS], const uint64_t k[LADDER_WORDS])
{
    uint64_t order[LADDER_WORDS] = {0}, other[LADDER_WORDS];

    memcpy(order, curve_order.value, FE_WORDS * sizeof *order);
    words_add(bits, k, order, LADDER_WORDS);
    words_add(other, bits, order, LADDER_WORDS);
    words_select(bits, mask_from_bit(words_bits(bits, FE_BITS, 1, LADDER_WORDS)), bits, other,
                 LADDER_WORDS);
}

/* (XQ, XR, YQ, YR) for j = 1. */
INLINE void ladder_start(fe state[4], const struct affine *p)
{
    struct jacobian twice;
    struct affine once = *p;

    jacobian_from_affine(&twice, p);
    jacobian_double(&twice, &twice);
    coz_scale(&once, &twice.z);
    state[0] = fe_zero;
    fe_sub(&state[1], &twice.x, &once.x);
    fe_add(&state[2], &once.y, &once.y);
    fe_sub(&state[3], &fe_zero, &twice.y);
    fe_add(&state[3], &state[3], &state[3]);
    for (size_t i = 1; i < 4; i++)
        fe_normalise(&state[i], &state[i]);
}

/* r = S, or T where `second` is set, from (XS, XT, YS, M). The line gives Y(P) = YS - M XS and
 * 3 x(P) Z^2 = (M / 2)^2 - XS - XT, and so each coordinate of r as a multiple of P's. */
INLINE void ladder_finish(struct xyzz *r, fe state[4], mask second, const struct affine *p)
{
    fe *const x = &state[0], *const y = &state[2], *const slope = &state[3];
    fe under_x, under_y, t;

    fe_half(&t, slope);
    fe_sqr_sub(&under_x, &t, x, &state[1]);
    fe_mul(&t, slope, x);
    fe_sub(&under_y, y, &t);

    fe_swap_if(x, &state[1], second);
    fe_mul(&t, slope, x);
    fe_add(y, &under_y, &t);
    fe_add(&t, x, x);
    fe_add(x, x, &t);
    fe_add(x, x, &under_x);

    /* r is (x(P) x / under_x, y(P) y / under_y); t becomes its Z. */
    fe_mul(&t, &under_x, &under_y);
    fe_sqr(&r->zz, &t);
    fe_mul(&r->zzz, &r->zz, &t);
    fe_mul(x, x, &p->x);
    fe_mul(x, x, &under_y);
    fe_mul(&r->x, x, &t);
    fe_mul(y, y, &p->y);
    fe_mul(y, y, &under_x);
    fe_mul(&r->y, y, &r->zz);
}

/* r = k p, for k in [1, n) and a p that the ladder supports.
 *
 * A step fails, and makes Z zero, where j, j + 1 or 2j + 1 is a multiple of n. Each j is a proper
 * prefix of the recoded scalar, which is below 5n / 2; so only 2n + 1 fails, which stands for
 * k = +-1. That case is chosen by the scalar, so a Z that a fault made zero stays zero. */
OUTLINE void ladder_multiply(struct xyzz *r, const struct affine *p, const scalar *k)
{
    uint64_t folded[LADDER_WORDS] = {0}, bits[LADDER_WORDS], swaps[LADDER_WORDS];
    const mask negative = words_fold(folded, k->w, curve_order.value, FE_WORDS);
    struct xyzz once;
    fe state[4];

    ladder_recode(bits, folded);
    /* A zero bit takes its step with the points exchanged. */
    words_shift_right(swaps, bits, 1, LADDER_WORDS);
    for (size_t i = 0; i < FE_WORDS; i++)
        swaps[i] ^= bits[i];

    ladder_start(state, p);
    quad_ladder((uint64_t *)state, swaps);
    ladder_finish(r, state, ~mask_from_bit(bits[0] & 1), p);
    xyzz_from_affine(&once, p);
    xyzz_copy_if(r, words_equal_word(folded, 1, FE_WORDS), &once);
    fe_negate_if(&r->y, negative);
}

#endif
