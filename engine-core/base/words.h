/* Unsigned integers of n 64-bit words, least significant first. Constant-time in the values; n is
 * public. Outputs may alias inputs unless a function says otherwise. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include <stddef.h>
#include <stdint.h>

#include "base/attributes.h"
#include "base/mask.h"

/* r = a + (b & when); returns the carry. */
INLINE uint64_t words_add_if(uint64_t *r, const uint64_t *a, const uint64_t *b, mask when, size_t n)
{
    uint64_t carry = 0;

    UNROLL
    for (size_t i = 0; i < n; i++) {
        uint128 sum = (uint128)a[i] + (b[i] & when) + carry;

        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

/* r = a + b; returns the carry. */
INLINE uint64_t words_add(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n)
{
    return words_add_if(r, a, b, ~(mask)0, n);
}

/* r = a - b; returns the borrow. */
INLINE uint64_t words_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t borrow = 0;

    UNROLL
    for (size_t i = 0; i < n; i++) {
        uint128 difference = (uint128)a[i] - b[i] - borrow;

        r[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    return borrow;
}

/* r += a * factor; returns the word that does not fit. */
INLINE uint64_t words_add_product(uint64_t *r, const uint64_t *a, uint64_t factor, size_t n)
{
    uint64_t carry = 0;

    UNROLL
    for (size_t i = 0; i < n; i++) {
        uint128 sum = (uint128)a[i] * factor + r[i] + carry;

        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

/* r = a * b, of an + bn words. r aliases neither. */
INLINE void words_mul(uint64_t *r, const uint64_t *a, size_t an, const uint64_t *b, size_t bn)
{
    UNROLL
    for (size_t i = 0; i < an; i++)
        r[i] = 0;
    UNROLL
    for (size_t i = 0; i < bn; i++)
        r[an + i] = words_add_product(r + i, a, b[i], an);
}

/* r = when ? a : b */
INLINE void words_select(uint64_t *r, mask when, const uint64_t *a, const uint64_t *b, size_t n)
{
    UNROLL
    for (size_t i = 0; i < n; i++)
        r[i] = mask_select(when, a[i], b[i]);
}

INLINE mask words_is_zero(const uint64_t *a, size_t n)
{
    uint64_t any = 0;

    UNROLL
    for (size_t i = 0; i < n; i++)
        any |= a[i];
    return mask_is_zero(any);
}

INLINE mask words_equal_word(const uint64_t *a, uint64_t word, size_t n)
{
    return mask_equal(a[0], word) & words_is_zero(a + 1, n - 1);
}

/* a < b */
INLINE mask words_less(const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t borrow = 0;

    UNROLL
    for (size_t i = 0; i < n; i++)
        borrow = (uint64_t)(((uint128)a[i] - b[i] - borrow) >> 64) & 1;
    return mask_from_bit(borrow);
}

/* r = the smaller of k and order - k, for k <= order. Returns a mask that is set if that is the
 * second, which stands for -k. r does not alias k. */
INLINE mask words_fold(uint64_t *r, const uint64_t *k, const uint64_t *order, size_t n)
{
    words_sub(r, order, k, n);

    const mask negated = words_less(r, k, n);

    words_select(r, negated, r, k, n);
    return negated;
}

/* The `count` < 64 bits of a from a public position up; zeros lie beyond the n words. */
INLINE uint64_t words_bits(const uint64_t *a, size_t position, unsigned count, size_t n)
{
    const size_t i = position / 64;
    uint128 pair = (uint128)(i + 1 < n ? a[i + 1] : 0) << 64 | (i < n ? a[i] : 0);

    return (uint64_t)(pair >> position % 64) & (((uint64_t)1 << count) - 1);
}

/* r |= bits << position, for a public position below 64n; what lies beyond is dropped. */
INLINE void words_insert(uint64_t *r, size_t position, uint64_t bits, size_t n)
{
    const size_t i = position / 64;
    const uint128 placed = (uint128)bits << position % 64;

    r[i] |= (uint64_t)placed;
    if (i + 1 < n)
        r[i + 1] |= (uint64_t)(placed >> 64);
}

/* r = a >> shift, for a public shift below 64. */
INLINE void words_shift_right(uint64_t *r, const uint64_t *a, unsigned shift, size_t n)
{
    UNROLL
    for (size_t i = 0; i < n; i++)
        r[i] = a[i] >> shift | (i + 1 < n ? a[i + 1] << 1 << (63 - shift) : 0);
}

/* size / divisor, for a constant divisor and size * divisor < 2^32. At -Os a compiler would divide;
 * a size is public, but the tests allow no divide instruction in code that handles secrets. */
#define SIZE_OVER(size, divisor) ((size_t)((size) * (UINT32_MAX / (divisor) + UINT64_C(1)) >> 32))

#endif
