/* Integers modulo the order r = 2^253 - c, where c has 126 bits. Constant-time. */
#ifndef GLS254_SCALAR_H
#define GLS254_SCALAR_H

#include "base/bytes.h"
#include "base/check.h"
#include "base/words.h"
#include "constants.h"

/* Always below r. */
typedef struct {
    uint64_t words[4];
} scalar;

/* r = (a mod 2^253) + c * (a >> 253), of n + 2 words, for n of 2 or 4. a has n + 4 words, and
 * a >> 253 must fit n. */
INLINE void scalar_fold(uint64_t *r, const uint64_t *a, size_t n)
{
    uint64_t high[5], low[6] = {a[0], a[1], a[2], a[3] & UINT64_MAX >> 3};

    words_shift_right(high, a + 3, 61, n + 1);
    CHECK(high[n] == 0);
    words_mul(r, gls254_order_gap, 2, high, n);
    words_add(r, r, low, n + 2);
}

/* r = a mod r, for any a of four words. */
INLINE void scalar_reduce(scalar *r, const uint64_t a[4])
{
    uint64_t wide[6] = {a[0], a[1], a[2], a[3]}, folded[4];

    scalar_fold(folded, wide, 2);
    words_add_if(r->words, r->words, gls254_order,
                 mask_from_bit(words_sub(r->words, folded, gls254_order, 4)), 4);
}

/* r = LE(in) mod r */
OUTLINE void scalar_from_bytes(scalar *r, const uint8_t in[32])
{
    uint64_t words[4];

    words_from_le(words, in, 4);
    scalar_reduce(r, words);
}

INLINE mask scalar_is_zero(const scalar *a)
{
    return words_is_zero(a->words, 4);
}

/* r = a * b + addend. The sum is below 2^506, then 2^380, then 2^254. */
OUTLINE void scalar_mul_add(scalar *r, const scalar *a, const scalar *b, const scalar *addend)
{
    uint64_t sum[8] = {0}, once[6], twice[4];

    memcpy(sum, addend->words, sizeof addend->words);
    UNROLL
    for (size_t i = 0; i < 4; i++)
        sum[4 + i] = words_add_product(sum + i, a->words, b->words[i], 4);
    scalar_fold(once, sum, 4);
    scalar_fold(twice, once, 2);
    scalar_reduce(r, twice);
}

#endif
