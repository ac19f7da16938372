/* k * P for a secret k and any P, in constant time.
 *
 * k splits into a Gaussian integer with re + im odd. Every such number has a form sum(d[j] * 4^j)
 * in which each digit is 1, 2 - i, 2 + i or 3, times a unit. Units cost next to nothing, so both
 * halves of the scalar share one table of four points and one addition in every two doublings.
 *
 * Exceptions. Each step takes A*P to (4A + d)P, where A and d have re + im odd. So have 4A + d and
 * 4A - d, which are therefore not zero. Before the last step they are also smaller than pi, since
 * the whole scalar is below 1.5 |pi|. Then they are no multiple of pi, and the incomplete formula
 * holds. The last step doubles a point when k = 2d, which with this rounding happens for k = 4 - 2i
 * alone. Its addition is therefore the complete one. */
#ifndef GLS254_MULTIPLY_H
#define GLS254_MULTIPLY_H

#include "gls254/point.h"
#include "gls254/split.h"

enum { WINDOW_DIGITS = 64 };

/* P, (2 - i)P, (2 + i)P and 3P. */
struct window {
    affine multiple[4];
};

OUTLINE void window_build(struct window *window, const affine *p)
{
    const affine psi = affine_psi(*p), addends[3] = {affine_negate(psi), psi, *p};
    const point lifted = point_from_affine(*p);
    point sums[3];

    for (size_t i = 0; i < 3; i++)
        point_double_add(&sums[i], &lifted, addends[i]);
    window->multiple[0] = *p;
    points_to_affine(window->multiple + 1, sums, 3);
}

/* The digits, one from each two bits of these words. Times 1 + i, a digit is e1 + e2*i with e1 and
 * e2 in {-3, -1, 1, 3}, and the scalar has two odd parts. An odd integer n is the sum of
 * (2m[j] - 3)4^j over the plain digits m[j] of (n - 1)/2 + 2^127. */
struct window_digits {
    uint64_t m1[2], m2[2];
};

INLINE struct window_digits window_recode(struct gaussian k)
{
    /* (re -+ im - 1)/2 + 2^127, halving first so that nothing overflows. */
    const uint128 half_re = (k.re ^ (uint128)1 << 127) >> 1,
                  half_im = (k.im ^ (uint128)1 << 127) >> 1;
    const uint128 m1 = half_re - half_im - (k.im & 1) + ((uint128)1 << 127), m2 = half_re + half_im;

    return (struct window_digits){{(uint64_t)m1, (uint64_t)(m1 >> 64)},
                                  {(uint64_t)m2, (uint64_t)(m2 >> 64)}};
}

/* d[j] * P. If e1 and e2 differ in sign, then e1 + e2*i = +-i(|e2| + |e1|i). Either way the sign in
 * front is that of e2. */
INLINE affine window_fetch(const struct window *window, const struct window_digits *digits,
                           size_t j)
{
    const uint64_t m1 = digits->m1[j / 32] >> 2 * (j % 32), m2 = digits->m2[j / 32] >> 2 * (j % 32);
    const mask negative = mask_from_bit(~m2 >> 1 & 1), turned = mask_from_bit((m1 ^ m2) >> 1 & 1);
    const mask large1 = mask_from_bit(~(m1 ^ m1 >> 1) & 1),
               large2 = mask_from_bit(~(m2 ^ m2 >> 1) & 1);
    const mask odd = mask_select(turned, large2, large1),
               upper = mask_select(turned, large1, large2);
    const affine *t = window->multiple;
    affine p = {
        pair_select(upper, pair_select(odd, t[3].xl, t[2].xl), pair_select(odd, t[1].xl, t[0].xl))};

    return affine_negate_if(negative, affine_psi_if(turned, p));
}

/* r = k * p; the identity for k = 0. */
OUTLINE void point_multiply(point *r, const scalar *k, const affine *p)
{
    const struct window_digits digits = window_recode(scalar_split(k));
    struct window window;

    window_build(&window, p);

    point q = point_from_affine(window_fetch(&window, &digits, WINDOW_DIGITS - 1));

    for (size_t j = WINDOW_DIGITS - 2; j > 0; j--) {
        point_double(&q, &q);
        point_double_add(&q, &q, window_fetch(&window, &digits, j));
    }

    const point last = point_from_affine(window_fetch(&window, &digits, 0));

    *r = q;
    point_twice(r, r);
    point_twice(r, r);

    /* Only a fault makes this the identity, and the complete addition must not hide that. */
    const mask broken = point_is_identity(r);

    point_add_complete(r, r, &last);
    r->z = fe_if(~broken, r->z);
}

#endif
