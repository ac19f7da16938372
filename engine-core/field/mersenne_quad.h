/* Four elements of a pseudo-Mersenne field side by side, in limbs of 52 bits.
 *
 * An operand is *tight*: the value is positive and below 2^(FE_BITS + 2), and each limb is in
 * [0, 2^52). A product is *loose*, with limbs below 2^56.1. Up to six loose or tight values may be
 * added and subtracted limb by limb before fe4_tighten(). */
#ifndef FIELD_MERSENNE_QUAD_H
#define FIELD_MERSENNE_QUAD_H

#include "arch/x86_64/ifma.h"
#include "field/prime.h"

enum {
    FE4_LIMBS = (FE_BITS + QUAD_BITS - 1) / QUAD_BITS,
    FE4_TOP_BITS = FE_BITS % QUAD_BITS,
    /* Of a product, the limbs that can be non-zero. */
    FE4_PRODUCT_LIMBS = (2 * (FE_BITS + 2) + QUAD_BITS - 1) / QUAD_BITS,
};

/* 2^(52 FE4_LIMBS) mod p */
#define FE4_WRAP ((int64_t)FE_GAP << (QUAD_BITS - FE4_TOP_BITS))

_Static_assert(FE4_LIMBS <= 7 && FE4_TOP_BITS >= 16 && FE4_TOP_BITS <= 48 && FE4_WRAP < QUAD_MASK,
               "the bounds of this file do not cover the field");

typedef struct {
    quad limb[FE4_LIMBS];
} fe4;

INLINE QUAD_TARGET void fe4_set(fe4 *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++)
        r->limb[i] = (quad){(int64_t)words_bits(a->w, QUAD_BITS * i, QUAD_BITS, FE_WORDS),
                            (int64_t)words_bits(b->w, QUAD_BITS * i, QUAD_BITS, FE_WORDS),
                            (int64_t)words_bits(c->w, QUAD_BITS * i, QUAD_BITS, FE_WORDS),
                            (int64_t)words_bits(d->w, QUAD_BITS * i, QUAD_BITS, FE_WORDS)};
}

/* From a tight value. */
INLINE QUAD_TARGET void fe4_get(fe *r, const fe4 *a, int lane)
{
    *r = fe_zero;
    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++)
        words_insert(r->w, QUAD_BITS * i, (uint64_t)a->limb[i][lane], FE_WORDS);
}

/* Each lane of r is a lane of a (0 to 3) or of b (4 to 7). */
INLINE QUAD_TARGET void fe4_pick(fe4 *r, const fe4 *a, const fe4 *b, quad from)
{
    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++)
        r->limb[i] = quad_pick(a->limb[i], b->limb[i], from);
}

/* Folds all but one unit of 2^FE_BITS, which keeps the value positive, and then carries. */
INLINE QUAD_TARGET void fe4_tighten(fe4 *r)
{
    const int64_t unit = (int64_t)1 << FE4_TOP_BITS;
    quad *top = &r->limb[FE4_LIMBS - 1];

    r->limb[0] = r->limb[0] - FE_GAP + (*top >> FE4_TOP_BITS) * FE_GAP;
    *top = (*top & (unit - 1)) | unit;
    UNROLL
    for (size_t i = 0; i + 1 < FE4_LIMBS; i++) {
        r->limb[i + 1] += r->limb[i] >> QUAD_BITS;
        r->limb[i] &= QUAD_MASK;
    }
}

/* Limb k of the integer product, with no carries. Two sums halve the chain of dependencies. */
INLINE QUAD_TARGET quad fe4_column(const fe4 *a, const fe4 *b, size_t k)
{
    quad low = {0}, high = {0};

    UNROLL
    for (size_t i = 0; i < FE4_LIMBS; i++) {
        if (i <= k && k - i < FE4_LIMBS)
            low = quad_add_low(low, a->limb[i], b->limb[k - i]);
        if (i < k && k - i <= FE4_LIMBS)
            high = quad_add_high(high, a->limb[i], b->limb[k - i - 1]);
    }
    return low + high;
}

/* r = a * b, loose, from tight operands that r does not alias. */
INLINE QUAD_TARGET void fe4_mul(fe4 *r, const fe4 *a, const fe4 *b)
{
    const quad wrap = (quad){0} + FE4_WRAP;
    quad upper = {0}, below = {0};

    /* Limb FE4_LIMBS + k folds into limbs k and k + 1, once it has passed its carry on. */
    UNROLL
    for (size_t k = 0; k < FE4_LIMBS; k++) {
        r->limb[k] = fe4_column(a, b, k) + below;
        below = (quad){0};
        if (FE4_LIMBS + k < FE4_PRODUCT_LIMBS) {
            upper = fe4_column(a, b, FE4_LIMBS + k) + (upper >> QUAD_BITS);
            r->limb[k] = quad_add_low(r->limb[k], upper, wrap);
            below = quad_add_high(below, upper, wrap);
        }
    }
    /* What wraps a second time is so small that its product has no high half. */
    if (FE4_PRODUCT_LIMBS == 2 * FE4_LIMBS)
        r->limb[0] = quad_add_low(r->limb[0], below, wrap);
}

#endif
