/* Whether s G + k P + Q is the identity, for public values, as verification asks. */
#ifndef GLS254_COMBINATION_VARTIME_H
#define GLS254_COMBINATION_VARTIME_H

#include "gls254/doubling_vartime.h"
#include "gls254/fixed_base.h"
#include "gls254/halving_vartime.h"
#include "gls254/shorten_vartime.h"

enum {
    SHORT_DIGITS = NAF_DIGITS / 2,
    SHORT_WIDTH = 4,
    SHORT_MULTIPLES = 1 << (SHORT_WIDTH - 2),
    BASE_MULTIPLES = 1 << (GLS254_BASE_WIDTH - 2),
};

/* The odd multiples of G, and of 2^SHORT_DIGITS G. Made by generate/families/gls254.py. */
extern const uint64_t fastec_gls254_odd_multiples[2][BASE_MULTIPLES * PAIR_WORDS];

/* Tests u times the sum instead, where u and u k are short. The order is prime, so the answer is
 * the same, and it takes half the doublings. The digits of u s are cut in two to match. G is added
 * and the result compared with G, since the formulas cannot reach the identity. */
INLINE bool cancels_by_doubling_vartime(const scalar *s, const scalar *k, const affine pq[2])
{
    const scalar zero = {{0}}, one = {{1}};
    uint64_t multiples[2][SHORT_MULTIPLES * PAIR_WORDS];
    struct split_naf low, high = {0}, for_p, for_q;
    const struct doubling_term terms[] = {{&low, fastec_gls254_odd_multiples[0]},
                                          {&high, fastec_gls254_odd_multiples[1]},
                                          {&for_p, multiples[0]},
                                          {&for_q, multiples[1]}};
    scalar u, product;
    point sum;

    gaussian_naf_vartime(&for_q, shortening_factor_vartime(&u, k), SHORT_WIDTH);
    scalar_mul_add(&product, &u, k, &zero);
    split_naf_vartime(&for_p, &product, SHORT_WIDTH);
    scalar_mul_add(&product, &u, s, &one);
    split_naf_vartime(&low, &product, GLS254_BASE_WIDTH);
    for (size_t row = 0; row < 2; row++) {
        memcpy(high.digits[row], low.digits[row] + SHORT_DIGITS, sizeof *low.digits / 2);
        memset(low.digits[row] + SHORT_DIGITS, 0, sizeof *low.digits / 2);
    }
    low.count = high.count = SHORT_DIGITS;
    odd_multiples((uint64_t *)multiples, SHORT_MULTIPLES, pq, 2);
    double_and_add_vartime(&sum, terms, 4, 0);

    const fe_pair gap = pair_add(sum.xl, pair_mul(pair_load(gls254_generator), pair_both(sum.z)));

    return (~point_is_identity(&sum) & fe_is_zero(pair_left(gap)) & fe_is_zero(pair_right(gap)))
           != 0;
}

INLINE bool cancels_by_halving_vartime(const scalar *s, const scalar *k, const affine pq[2])
{
    point sum, fixed;

    base_multiply(&fixed, s);
    multiply_by_halving_vartime(&sum, k, &pq[0]);
    point_add_vartime(&sum, &sum, &fixed);
    point_accumulate_vartime(&sum, &pq[1]);
    return point_is_identity(&sum) != 0;
}

/* Halving trades three of a doubling's four products for table look-ups. That measures faster only
 * where products are made without a carry-less multiplier. */
INLINE bool cancels_vartime(const scalar *s, const scalar *k, const affine pq[2])
{
#if !FE_HAS_CLMUL && GLS254_HAS_TABLES
    return cancels_by_halving_vartime(s, k, pq);
#else
    return cancels_by_doubling_vartime(s, k, pq);
#endif
}

#endif
