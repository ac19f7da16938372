/* The pseudo-Mersenne field of backends/quad.h, in limbs of 52 bits.
 *
 * An operand is *tight*: the value is positive and below 2^(FE_BITS + 2), and each limb is in
 * [0, 2^52). A product is *loose*, with limbs below 17 * 2^52. Up to six loose or tight values may
 * be added and subtracted limb by limb before fe4_tighten(). */
#ifndef BACKENDS_IFMA_MERSENNE52_H
#define BACKENDS_IFMA_MERSENNE52_H

#include "backends/ifma/limbs.h"
#include "backends/prime.h"

enum {
    FE4_LIMBS = (FE_BITS + QUAD_BITS - 1) / QUAD_BITS,
    FE4_TOP_BITS = FE_BITS % QUAD_BITS,
    /* How many limbs of a product can be non-zero. */
    FE4_PRODUCT_LIMBS = (2 * (FE_BITS + 2) + QUAD_BITS - 1) / QUAD_BITS,
    /* The bits in a limb of a sum of loose values, not counting the sign. */
    FE4_SUM_BITS = 59,
};

#define FE4_LIMB_BITS QUAD_BITS
#define fe4_tight_limit(i) ((uint64_t)1 << ((i) + 1 < FE4_LIMBS ? QUAD_BITS : FE4_TOP_BITS + 2))
#define FE4_LOOSE_LIMIT ((uint64_t)17 << QUAD_BITS)

/* 2^(52 FE4_LIMBS) mod p */
#define FE4_WRAP ((int64_t)FE_GAP << (QUAD_BITS - FE4_TOP_BITS))

_Static_assert(FE4_LIMBS <= 7 && FE4_TOP_BITS >= 16 && FE4_TOP_BITS <= 48 && FE4_WRAP < QUAD_MASK
                   && FE_GAP < 1 << 16,
               "the bounds of this file do not cover the field");

typedef struct {
    quad limb[FE4_LIMBS];
} fe4;

INLINE QUAD_TARGET void fe4_set(fe4 *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    const uint64_t *const words[] = {a->w, b->w, c->w, d->w};

    limbs_from_words(r->limb, FE4_LIMBS, words, FE_WORDS);
}

/* From a tight value. */
INLINE QUAD_TARGET void fe4_get(fe *r, const fe4 *a, int lane)
{
    limbs_to_words(r->w, FE_WORDS, a->limb, FE4_LIMBS, lane);
}

INLINE QUAD_TARGET void fe4_pick(fe4 *r, const fe4 *a, const fe4 *b, quad from)
{
    limbs_pick(r->limb, a->limb, b->limb, from, FE4_LIMBS);
}

/* Folds all but one unit of 2^FE_BITS, which keeps the value positive, and then carries. The excess
 * is made positive to suit the 52-bit multiplier, which on Intel's cores is four times as quick as
 * the 64-bit one. */
INLINE QUAD_TARGET void fe4_tighten(fe4 *r)
{
    const int64_t unit = (int64_t)1 << FE4_TOP_BITS,
                  lift = (int64_t)1 << (FE4_SUM_BITS - FE4_TOP_BITS);
    quad *top = &r->limb[FE4_LIMBS - 1];
    const quad excess = (*top >> FE4_TOP_BITS) + lift, gap = (quad){0} + FE_GAP;

    CHECK(limbs_in_range(&excess, 1));
    r->limb[0] = quad_add_low(r->limb[0] - (lift + 1) * FE_GAP, excess, gap);
    if (2 * lift * FE_GAP > QUAD_MASK)
        r->limb[1] = quad_add_high(r->limb[1], excess, gap);
    *top = (*top & (unit - 1)) | unit;
    limbs_carry(r->limb, FE4_LIMBS);
}

/* r = a * b, loose, from tight operands that r does not alias. */
INLINE QUAD_TARGET void fe4_mul(fe4 *r, const fe4 *a, const fe4 *b)
{
    const quad wrap = (quad){0} + FE4_WRAP;
    quad upper = {0}, below = {0};

    /* Limb FE4_LIMBS + k folds into limbs k and k + 1, once it has passed its carry on. */
    UNROLL
    for (size_t k = 0; k < FE4_LIMBS; k++) {
        r->limb[k] = limbs_column(a->limb, b->limb, false, FE4_LIMBS, k) + below;
        below = (quad){0};
        if (FE4_LIMBS + k < FE4_PRODUCT_LIMBS) {
            upper = limbs_column(a->limb, b->limb, false, FE4_LIMBS, FE4_LIMBS + k)
                    + (upper >> QUAD_BITS);
            r->limb[k] = quad_add_low(r->limb[k], upper, wrap);
            below = quad_add_high(below, upper, wrap);
        }
    }
    /* What wraps a second time is so small that its product has no high half. */
    if (FE4_PRODUCT_LIMBS == 2 * FE4_LIMBS)
        r->limb[0] = quad_add_low(r->limb[0], below, wrap);
}

#endif
