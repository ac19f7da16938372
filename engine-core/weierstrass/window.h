/* Constant-time multiplication of any point, by signed windows of odd digits. */
#ifndef WEIERSTRASS_WINDOW_H
#define WEIERSTRASS_WINDOW_H

#include "scalar/order.h"
#include "weierstrass/coz.h"
#include "weierstrass/jacobian.h"

enum {
    WINDOW_BITS = 5,
    WINDOW_POINTS = 1 << (WINDOW_BITS - 1),
    WINDOWS = (FE_BITS + WINDOW_BITS - 1) / WINDOW_BITS,
};

/* table[i] = (2i + 1) p for i < count <= WINDOW_POINTS, by co-Z additions and one division. */
OUTLINE void odd_multiples(struct affine *table, size_t count, const struct affine *p)
{
    struct jacobian doubled;
    fe ratios[WINDOW_POINTS], inverse; /* table[i + 1] has table[i]'s Z times ratios[i] */

    jacobian_from_affine(&doubled, p);
    jacobian_double(&doubled, &doubled);

    struct affine step = {doubled.x, doubled.y}, sum = *p;

    coz_scale(&sum, &doubled.z);
    table[0] = *p;
    for (size_t i = 1; i < count; i++) {
        fe_sub(&ratios[i - 1], &sum.x, &step.x);
        fe_mul(&doubled.z, &doubled.z, &ratios[i - 1]);
        coz_add(&step, &sum);
        table[i] = sum;
    }
    fe_divide(&inverse, &fe_one, &doubled.z);
    for (size_t i = count - 1; i > 0; i--) {
        coz_scale(&table[i], &inverse);
        fe_mul(&inverse, &inverse, &ratios[i - 1]);
    }
}

/* An odd k is the sum of (2 b[i] - 31) * 32^i, where b[i] are the windows of (k + 32^WINDOWS) / 2
 * rounded down. Fetches the point of digit i from that number. */
INLINE void window_fetch(struct affine *r, const struct affine *table, const uint64_t *half,
                         size_t i)
{
    uint64_t bits = words_bits(half, i * WINDOW_BITS, WINDOW_BITS, FE_WORDS + 1);
    mask negative = ~mask_from_bit(bits >> (WINDOW_BITS - 1));

    affine_fetch(r, (const uint64_t *)table, WINDOW_POINTS, (bits ^ negative) & (WINDOW_POINTS - 1),
                 negative);
}

/* r = +-k p, for k in [1, n): an even k is replaced by n - k.
 *
 * Before the last addition the sum is at least 32 p and well short of n p, so it cannot meet a
 * point of the table. The last adds d p to (k - d) p, and these are equal if k = n + 2d. A doubling
 * is computed too, and selected by the scalar rather than by Z, so that a Z that a fault made zero
 * stays zero. */
OUTLINE void window_multiply(struct jacobian *r, const struct affine *p, const scalar *k)
{
    struct affine table[WINDOW_POINTS], point;
    struct jacobian twice;
    uint64_t half[FE_WORDS + 1] = {0}, gap[FE_WORDS];
    const size_t top = WINDOWS * WINDOW_BITS - 1;

    words_sub(half, curve_order.value, k->w, FE_WORDS);
    words_select(half, mask_from_bit(k->w[0] & 1), k->w, half, FE_WORDS);
    words_sub(gap, curve_order.value, half, FE_WORDS);
    words_shift_right(half, half, 1, FE_WORDS);
    half[top / 64] |= (uint64_t)1 << top % 64;

    const uint64_t last = 2 * words_bits(half, 0, WINDOW_BITS, 1) - (2 * WINDOW_POINTS - 1);
    const mask equal = mask_is_negative((int64_t)last) & words_equal_word(gap, -2 * last, FE_WORDS);

    odd_multiples(table, WINDOW_POINTS, p);
    window_fetch(&point, table, half, WINDOWS - 1);
    jacobian_from_affine(r, &point);
    for (size_t i = WINDOWS - 1; i-- > 0;) {
        window_fetch(&point, table, half, i);
        for (int j = 0; j < WINDOW_BITS; j++)
            jacobian_double(r, r);
        jacobian_add_affine(r, r, &point);
    }
    jacobian_from_affine(&twice, &point);
    jacobian_double(&twice, &twice);
    jacobian_copy_if(r, equal, &twice);
}

#endif
