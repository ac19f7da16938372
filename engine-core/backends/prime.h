/* An element of a unit's prime field, for the kernels that compute on it. The generated constants.h
 * defines FE_BITS, FE_WORDS, FE_GAP, FE_ONE and field_modulus.
 *
 * kernels/prime.h supplies kernel_add, _sub, _half, _mul, _sqr, _mul_sub and _sqr_sub, with the
 * equations of field/prime.h. Operands satisfy fe_in_range() and so do results, outputs may alias
 * inputs, and all are constant-time. */
#ifndef BACKENDS_PRIME_H
#define BACKENDS_PRIME_H

#include "constants.h"

typedef struct {
    uint64_t w[FE_WORDS];
} fe;

#if FE_GAP

/* For p = 2^FE_BITS - FE_GAP, x is held as any x + kp below 2^(FE_BITS + 2) that fits the words.
 * Reducing replaces what lies above 2^FE_BITS by FE_GAP times as much. */
#define FE_TOP_BITS (FE_BITS % 64)
#define FE_TOP_UNIT ((uint64_t)1 << FE_TOP_BITS)

/* Whether the top word has only one bit to spare, so that a sum may carry out of it. */
#define FE_IS_CROWDED (FE_TOP_BITS == 63)

INLINE mask fe_in_range(const fe *a)
{
    return mask_is_zero(a->w[FE_WORDS - 1] >> FE_TOP_BITS >> 2);
}

/* Reduces a signed value, leaving `kept` times 2^FE_BITS unreduced. Keeping one makes the result
 * positive. `above` is the carry out of r if the top word has only one spare bit; in other fields
 * the top word holds that carry. */
INLINE void mersenne_fold(fe *r, int64_t above, int64_t kept)
{
    uint64_t *top = &r->w[FE_WORDS - 1];
    const int64_t units =
        FE_IS_CROWDED ? 2 * above + (int64_t)(*top >> 63) : (int64_t)*top >> FE_TOP_BITS;
    const int64_t excess = (units - kept) * FE_GAP;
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
    mersenne_fold(r, 0, 0);
    mod_reduce_once(r->w, r->w, 0, &field_modulus);
}

#else

/* For any other p, x is held as x * 2^(64 FE_WORDS) mod p, below p. */
INLINE mask fe_in_range(const fe *a)
{
    return words_less(a->w, field_modulus.value, FE_WORDS);
}

INLINE void fe_normalise(fe *r, const fe *a)
{
    *r = *a;
}

#endif

#endif
