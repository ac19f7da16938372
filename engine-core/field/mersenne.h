/* The form of field/prime.h for p = 2^FE_BITS - FE_GAP: x is held as any x + kp below
 * 2^(FE_BITS + 2). Reducing replaces what lies above 2^FE_BITS by FE_GAP times as much. */
#ifndef FIELD_MERSENNE_H
#define FIELD_MERSENNE_H

#define FE_TOP_BITS (FE_BITS % 64)
#define FE_TOP_UNIT ((uint64_t)1 << FE_TOP_BITS)

INLINE mask fe_in_range(const fe *a)
{
    return mask_is_zero(a->w[FE_WORDS - 1] >> (FE_TOP_BITS + 2));
}

/* Folds a signed r, all but `kept` units of 2^FE_BITS. One kept unit makes the result positive. */
INLINE void mersenne_fold(fe *r, int64_t kept)
{
    uint64_t *top = &r->w[FE_WORDS - 1];
    int64_t excess = (((int64_t)*top >> FE_TOP_BITS) - kept) * FE_GAP;
    uint64_t addend[FE_WORDS] = {(uint64_t)excess};

    *top = (*top & (FE_TOP_UNIT - 1)) + (uint64_t)kept * FE_TOP_UNIT;
    for (size_t i = 1; i < FE_WORDS; i++)
        addend[i] = mask_is_negative(excess);
    words_add(r->w, r->w, addend, FE_WORDS);
}

/* The same element, with words below p. */
OUTLINE void fe_normalise(fe *r, const fe *a)
{
    *r = *a;
    mersenne_fold(r, 0);
    mod_reduce_once(r->w, r->w, 0, &field_modulus);
}

OUTLINE void portable_add(fe *r, const fe *a, const fe *b)
{
    words_add(r->w, a->w, b->w, FE_WORDS);
    mersenne_fold(r, 0);
}

OUTLINE void portable_sub(fe *r, const fe *a, const fe *b)
{
    words_sub(r->w, a->w, b->w, FE_WORDS);
    mersenne_fold(r, 1);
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

/* The EAC fields give up speed for a small frame: their chain promises 512 bytes of stack. */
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

/* r = a * b - c - d, where c and d may be NULL. */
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
    mersenne_fold(r, 1);
}

#endif
