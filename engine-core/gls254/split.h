/* The GLV decomposition, in constant time.
 *
 * psi^2 = -1, so the Gaussian integers act on the group, with i as psi. Those that act as zero are
 * the multiples of one prime pi = a + bi of norm r, where a is even or b is, but not both. */
#ifndef GLS254_SPLIT_H
#define GLS254_SPLIT_H

#include "gls254/scalar.h"

/* re + im*i, each in two's complement. */
struct gaussian {
    uint128 re, im;
};

INLINE uint128 double_word(const uint64_t words[2])
{
    return (uint128)words[1] << 64 | words[0];
}

/* floor(k * ratio / 2^253) */
INLINE uint128 split_estimate(const scalar *k, const uint64_t ratio[2])
{
    uint64_t product[6];

    words_mul(product, k->words, 4, ratio, 2);
    words_shift_right(product + 3, product + 3, 61, 3);
    return double_word(product + 3);
}

/* k - (c1 - c2*i)pi */
INLINE struct gaussian split_remainder(const scalar *k, uint128 c1, uint128 c2)
{
    const uint128 a = double_word(gls254_prime_re), b = double_word(gls254_prime_im);

    return (struct gaussian){double_word(k->words) - c1 * a - c2 * b, c2 * a - c1 * b};
}

/* c1 and c2 are near ka/r and kb/r. c1 is rounded to the nearest integer, and c2 up or down so that
 * re + im is odd. The generator checks the bounds that follow: both parts lie in (-2^127, 2^127),
 * and the modulus is below 1.5 |pi|. */
INLINE struct gaussian scalar_split(const scalar *k)
{
    const uint128 c1 = (split_estimate(k, gls254_ratio_re) + 1) >> 1;
    const uint128 c2 = split_estimate(k, gls254_ratio_im) >> 1;

    return split_remainder(k, c1, c2 + (~(k->words[0] ^ (uint64_t)c1 ^ (uint64_t)c2) & 1));
}

/* With both rounded to the nearest, a scalar that stands for a short number gives that number. */
INLINE struct gaussian scalar_split_nearest(const scalar *k)
{
    return split_remainder(k, (split_estimate(k, gls254_ratio_re) + 1) >> 1,
                           (split_estimate(k, gls254_ratio_im) + 1) >> 1);
}

#endif
