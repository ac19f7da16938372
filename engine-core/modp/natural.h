/* Natural numbers of a length known only at run time, on GMP's mpn layer.
 *
 * Secrets pass only through routines whose branches and addresses depend on lengths alone. GMP
 * promises that of mpn_sec_*, mpn_cnd_*, mpn_add_n and mpn_sub_n. For mpn_addmul_1 only our tests
 * show it. None of them allocates.
 *
 * GMP checks no length. Those here are all fixed by subgroup_well_formed_vartime(), which reads
 * them from the bytes of a domain and trusts no property of its numbers. */
#ifndef MODP_NATURAL_H
#define MODP_NATURAL_H

#include <gmp.h>
#include <stdbool.h>
#include <string.h>

#include "base/check.h"
#include "base/words.h"
#include "fastec/dsa.h"

/* The longest operand. The benchmark overrides it. */
#ifndef NATURAL_BITS_MAX
#define NATURAL_BITS_MAX FASTEC_DSA_P_BITS_MAX
#endif

_Static_assert(_Generic((mp_limb_t)0, uint64_t: GMP_NAIL_BITS == 0, default: 0),
               "GMP's limbs must be our words");

enum {
    NATURAL_WORDS_MAX = (NATURAL_BITS_MAX + 255) / 256 * 4, /* a product has twice as many */
    NATURAL_HALF_MAX = NATURAL_WORDS_MAX / 2,
    NATURAL_DIVIDEND_MAX = 2 * NATURAL_WORDS_MAX + 1,
    NATURAL_DIVIDE_SCRATCH = NATURAL_DIVIDEND_MAX + 2 * NATURAL_WORDS_MAX + 2,
    NATURAL_KARATSUBA_WORDS = 28,
};

/* Whether the arrays here are as large as the scratch that GMP asks for at run time. */
static inline bool natural_scratch_suffices(void)
{
    return mpn_sec_mul_itch(NATURAL_HALF_MAX, NATURAL_HALF_MAX) <= NATURAL_HALF_MAX
           && mpn_sec_sqr_itch(NATURAL_WORDS_MAX) <= NATURAL_WORDS_MAX
           && mpn_sec_add_1_itch(NATURAL_HALF_MAX) <= NATURAL_HALF_MAX
           && mpn_sec_div_r_itch(NATURAL_DIVIDEND_MAX, NATURAL_WORDS_MAX) <= NATURAL_DIVIDE_SCRATCH;
}

/* r = a * b, of 2n words, for an even n. r aliases neither.
 *
 * mpn_sec_mul is always the schoolbook method, so long operands first take one step of Karatsuba's,
 * in the additive form, which has no sign to branch on. */
OUTLINE void natural_multiply(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words)
{
    const mp_size_t n = (mp_size_t)words, h = n / 2;
    uint64_t sums[NATURAL_WORDS_MAX], middle[NATURAL_WORDS_MAX], scratch[NATURAL_HALF_MAX];

    CHECK(n > 0 && n % 2 == 0 && n <= NATURAL_WORDS_MAX);
    if (n < NATURAL_KARATSUBA_WORDS) {
        mpn_sec_mul(r, a, n, b, n, scratch);
        return;
    }

    uint64_t a_carry = mpn_add_n(sums, a, a + h, h), b_carry = mpn_add_n(sums + h, b, b + h, h);
    uint64_t top = a_carry & b_carry;

    mpn_sec_mul(r, a, h, b, h, scratch);
    mpn_sec_mul(r + n, a + h, h, b + h, h, scratch);
    mpn_sec_mul(middle, sums, h, sums + h, h, scratch);
    top += mpn_cnd_add_n(a_carry, middle + h, middle + h, sums + h, h);
    top += mpn_cnd_add_n(b_carry, middle + h, middle + h, sums, h);
    top -= mpn_sub_n(middle, middle, r, n);
    top -= mpn_sub_n(middle, middle, r + n, n);
    top += mpn_add_n(r + h, r + h, middle, n);
    mpn_sec_add_1(r + n + h, r + n + h, h, top, scratch);
}

/* r = a^2, of 2n words. r does not alias a. */
OUTLINE void natural_square(uint64_t *r, const uint64_t *a, size_t n)
{
    uint64_t scratch[NATURAL_WORDS_MAX];

    CHECK(n > 0 && n <= NATURAL_WORDS_MAX);
    mpn_sec_sqr(r, a, (mp_size_t)n, scratch);
}

/* Replaces the lowest mn words of a by a mod m, and destroys the others. m is public, its top word
 * is not zero, and mn <= an. */
OUTLINE void natural_reduce(uint64_t *a, size_t an, const uint64_t *m, size_t mn)
{
    uint64_t scratch[NATURAL_DIVIDE_SCRATCH];

    CHECK(mn > 0 && m[mn - 1] != 0 && mn <= an);
    CHECK(mn <= NATURAL_WORDS_MAX && an <= NATURAL_DIVIDEND_MAX);
    mpn_sec_div_r(a, (mp_size_t)an, m, (mp_size_t)mn, scratch);
}

/* r = 2^exponent mod m, of mn words, for exponent / 64 in [mn - 1, NATURAL_DIVIDEND_MAX). */
OUTLINE void natural_power_of_two(uint64_t *r, size_t exponent, const uint64_t *m, size_t mn)
{
    uint64_t power[NATURAL_DIVIDEND_MAX] = {0};

    power[exponent / 64] = (uint64_t)1 << exponent % 64;
    natural_reduce(power, exponent / 64 + 1, m, mn);
    memcpy(r, power, 8 * mn);
}

/* -1/odd mod 2^64. An odd number is its own inverse to 3 bits, and Newton's step doubles that. */
static inline uint64_t natural_negated_inverse(uint64_t odd)
{
    uint64_t inverse = odd;

    for (int bits = 3; bits < 64; bits *= 2)
        inverse *= 2 - odd * inverse;
    return -inverse;
}

#endif
