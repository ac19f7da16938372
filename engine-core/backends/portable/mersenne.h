/* Plain C for a pseudo-Mersenne field. */
#ifndef BACKENDS_PORTABLE_MERSENNE_H
#define BACKENDS_PORTABLE_MERSENNE_H

#include <string.h>

#include "backends/prime.h"

OUTLINE void portable_add(fe *r, const fe *a, const fe *b)
{
    mersenne_fold(r, (int64_t)words_add(r->w, a->w, b->w, FE_WORDS), 0);
}

OUTLINE void portable_sub(fe *r, const fe *a, const fe *b)
{
    mersenne_fold(r, -(int64_t)words_sub(r->w, a->w, b->w, FE_WORDS), 1);
}

/* The low word of a * b + c + *carry; the high one replaces *carry. With comparisons for the
 * carries GCC is slower than on a 128-bit sum, but spills nothing. */
INLINE uint64_t mersenne_mul_add(uint64_t *carry, uint64_t a, uint64_t b, uint64_t c)
{
    const uint128 product = (uint128)a * b;
    const uint64_t partial = (uint64_t)product + c, sum = partial + *carry;

    *carry = opaque((uint64_t)(product >> 64) + (partial < c)) + (sum < partial);
    return sum;
}

/* The EAC fields give up speed for a small frame: their chain must fit in 512 bytes of stack. */
INLINE void mersenne_product(uint64_t t[2 * FE_WORDS], const fe *a, const fe *b)
{
#ifdef FE_SMALL_FRAME
    memset(t, 0, sizeof a->w);
    for (size_t i = 0; i < opaque(FE_WORDS); i++) {
        uint64_t carry = 0;

        UNROLL
        for (size_t j = 0; j < FE_WORDS; j++)
            t[i + j] = mersenne_mul_add(&carry, a->w[j], b->w[i], t[i + j]);
        t[FE_WORDS + i] = carry;
    }
#else
    words_mul(t, a->w, FE_WORDS, b->w, FE_WORDS);
#endif
}

#if FE_IS_CROWDED

/* r = a * b - c - d, where c and d may be NULL. */
OUTLINE void portable_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    uint64_t t[2 * FE_WORDS], carry = 0;
    fe sum;

    mersenne_product(t, a, b);
    UNROLL
    for (size_t i = 0; i < FE_WORDS; i++)
        sum.w[i] = mersenne_mul_add(&carry, t[FE_WORDS + i], UINT64_C(2) * FE_GAP, t[i]);
    mersenne_fold(&sum, (int64_t)carry, 0);
    if (c != NULL)
        portable_sub(&sum, &sum, c);
    if (d != NULL)
        portable_sub(&sum, &sum, d);
    *r = sum;
}

#else

OUTLINE void portable_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    uint64_t t[2 * FE_WORDS], carry = 0;
    const uint64_t *high = t + FE_WORDS - 1;

    mersenne_product(t, a, b);
    UNROLL
    for (size_t i = 0; i < FE_WORDS; i++) {
        const uint64_t above = high[i] >> FE_TOP_BITS | high[i + 1] << (64 - FE_TOP_BITS);
        const uint64_t low = i + 1 < FE_WORDS ? t[i] : t[i] & (FE_TOP_UNIT - 1);

        t[i] = mersenne_mul_add(&carry, above, FE_GAP, low);
    }
    if (c != NULL)
        words_sub(t, t, c->w, FE_WORDS);
    if (d != NULL)
        words_sub(t, t, d->w, FE_WORDS);
    memcpy(r->w, t, sizeof r->w);
    mersenne_fold(r, 0, 1);
}

#endif

#endif
