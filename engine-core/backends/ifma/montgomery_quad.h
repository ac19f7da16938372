/* The Montgomery field of backends/quad.h, in limbs of 52 bits.
 *
 * x is held as x * 2^(52 QUAD_LIMBS) plus a multiple of p: a value in [0, QUAD_BOUND * p), in limbs
 * within [0, 2^52). generate/quadfield.py writes the constants, and checks that this bound keeps
 * products in range. p comes in signed limbs, most of them zero for a special prime. Outputs may
 * alias inputs, and everything is constant-time. */
#ifndef BACKENDS_IFMA_MONTGOMERY_QUAD_H
#define BACKENDS_IFMA_MONTGOMERY_QUAD_H

#include "constants.h"

#include "backends/ifma/limbs.h"

typedef struct {
    quad limb[QUAD_LIMBS];
} fe;

/* A product without its carries has such a value too. Its limbs are below 2^QUAD_LOOSE_BITS in
 * magnitude, and the second highest, which has few terms, is below 2^QUAD_UNDER_TOP_BITS. */
enum { QUAD_BOUND = 2 * QUAD_KEPT + 1, QUAD_LOOSE_BITS = 58, QUAD_UNDER_TOP_BITS = 55 };

static const int64_t quad_prime[QUAD_LIMBS] = QUAD_PRIME;
static const fe fe_one = QUAD_ONE;

/* r = t, whose value must be in range already. */
INLINE QUAD_TARGET void fe_carry(fe *r, quad *t)
{
    limbs_carry(t, QUAD_LIMBS);
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        r->limb[i] = t[i];
}

/* r = t, for a sum or difference of up to four elements or products without carries. The top limb
 * tells how many p to take away, to leave about QUAD_KEPT * p. */
INLINE QUAD_TARGET void fe_settle(fe *r, quad *t)
{
    const quad times =
        ((t[QUAD_LIMBS - 1] >> QUAD_SHIFT) * QUAD_RECIPROCAL >> QUAD_POINT) - QUAD_KEPT;

    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        t[i] -= times * quad_prime[i];
    fe_carry(r, t);
}

/* sum + the low or high half of q times a limb of p. */
INLINE QUAD_TARGET quad fe_add_part(quad sum, quad q, int64_t limb, bool high)
{
    const quad zero = {0}, size = zero + (limb < 0 ? -limb : limb), base = limb < 0 ? zero : sum;

    if (size[0] <= high)
        return sum;

    const quad part = high ? quad_add_high(base, q, size) : quad_add_low(base, q, size);

    return limb < 0 ? sum - part : part;
}

/* t[QUAD_LIMBS ...] = a * b / 2^(52 QUAD_LIMBS) mod p, with no carries. */
INLINE QUAD_TARGET void fe_product(quad t[2 * QUAD_LIMBS], const fe *a, const fe *b, bool square)
{
    const quad zero = {0};

    UNROLL
    for (size_t k = 0; k < 2 * QUAD_LIMBS; k++)
        t[k] = limbs_column(a->limb, b->limb, square, QUAD_LIMBS, k);
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++) {
        const quad q = QUAD_INVERSE == 1 ? t[i] : quad_add_low(zero, t[i], zero + QUAD_INVERSE);

        /* The lowest product only rounds t[i] to a multiple of 2^52, which need not wait for q. */
        t[i + 1] += (quad_prime[0] > 0 ? t[i] + QUAD_MASK : t[i]) >> QUAD_BITS;
        UNROLL
        for (size_t j = 1; j < QUAD_LIMBS; j++) {
            t[i + j] = fe_add_part(t[i + j], q, quad_prime[j], false);
            t[i + j + 1] = fe_add_part(t[i + j + 1], q, quad_prime[j], true);
        }
        t[i + 1] += fe_add_part(zero, q, quad_prime[0], true);
    }
}

INLINE QUAD_TARGET void fe_reduced_product(fe *r, const fe *a, const fe *b, bool square)
{
    quad t[2 * QUAD_LIMBS];

    fe_product(t, a, b, square);
    fe_carry(r, t + QUAD_LIMBS);
}

OUTLINE QUAD_TARGET void fe_mul(fe *r, const fe *a, const fe *b)
{
    fe_reduced_product(r, a, b, false);
}

OUTLINE QUAD_TARGET void fe_sqr(fe *r, const fe *a)
{
    fe_reduced_product(r, a, a, true);
}

OUTLINE QUAD_TARGET void fe_add(fe *r, const fe *a, const fe *b)
{
    quad t[QUAD_LIMBS];

    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        t[i] = a->limb[i] + b->limb[i];
    fe_settle(r, t);
}

OUTLINE QUAD_TARGET void fe_sub(fe *r, const fe *a, const fe *b)
{
    quad t[QUAD_LIMBS];

    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        t[i] = a->limb[i] - b->limb[i];
    fe_settle(r, t);
}

INLINE QUAD_TARGET void fe_half(fe *r, const fe *a)
{
    static const fe half = QUAD_HALF;

    fe_mul(r, a, &half);
}

OUTLINE QUAD_TARGET void fe_mul_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    quad t[2 * QUAD_LIMBS];

    fe_product(t, a, b, false);
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        t[QUAD_LIMBS + i] -= c->limb[i];
    fe_settle(r, t + QUAD_LIMBS);
}

INLINE QUAD_TARGET void fe_sqr_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    fe t;

    fe_mul_sub(&t, a, a, b);
    fe_sub(r, &t, c);
}

INLINE QUAD_TARGET void fe_pick(fe *r, const fe *a, const fe *b, quad from)
{
    limbs_pick(r->limb, a->limb, b->limb, from, QUAD_LIMBS);
}

/* r = when ? a : r, lane by lane. */
INLINE QUAD_TARGET void fe_copy_if(fe *r, quad when, const fe *a)
{
    UNROLL
    for (size_t i = 0; i < QUAD_LIMBS; i++)
        r->limb[i] ^= (r->limb[i] ^ a->limb[i]) & when;
}

/* From the words of four elements of field/prime.h, each below p; negated where a mask is set. */
INLINE QUAD_TARGET void fe_gather(fe *r, const uint64_t *const words[4], quad negate)
{
    static const fe enter = QUAD_ENTER, enter_negated = QUAD_ENTER_NEGATED;
    fe factor = enter;

    fe_copy_if(&factor, negate, &enter_negated);
    limbs_from_words(r->limb, QUAD_LIMBS, words, FE_WORDS);
    fe_mul(r, r, &factor);
}

/* The words that field/prime.h has for the element in a lane. The product exceeds p by less than
 * `leave`, and p + `leave` fits the words. */
OUTLINE QUAD_TARGET void fe_lane(uint64_t *words, const fe *a, int lane)
{
    static const fe leave = QUAD_LEAVE;
    fe t;

    fe_mul(&t, a, &leave);
    limbs_to_words(words, FE_WORDS, t.limb, QUAD_LIMBS, lane);
    mod_reduce_once(words, words, 0, &field_modulus);
}

#endif
