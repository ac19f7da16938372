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

OUTLINE void portable_mul(fe *r, const fe *a, const fe *b)
{
    uint64_t t[2 * FE_WORDS], high[FE_WORDS + 1];

    words_mul(t, a->w, FE_WORDS, b->w, FE_WORDS);
    words_shift_right(high, t + FE_WORDS - 1, FE_TOP_BITS, FE_WORDS + 1);
    t[FE_WORDS - 1] &= FE_TOP_UNIT - 1;
    words_add_product(t, high, FE_GAP, FE_WORDS);
    memcpy(r->w, t, sizeof r->w);
    mersenne_fold(r, 0);
}

#endif
