/* Euclidean addition chains on y^2 = x^3 + b, after "Euclidean addition chains scalar
 * multiplication on curves with efficient endomorphism". constants.h defines EAC_BETA, the cube
 * root of unity in phi(x, y) = (beta x, y), EAC_STEPS and EAC_BALANCED.
 *
 * No addition in a chain is exceptional: U and V are independent combinations of P and phi(P), with
 * coefficients too small to be equal or opposite modulo the order. */
#ifndef EAC_CHAIN_H
#define EAC_CHAIN_H

#include "weierstrass/coz.h"

enum { CHAIN_STEPS = EAC_STEPS, CHAIN_WORDS = CHAIN_STEPS / 64 };

static const fe eac_beta = EAC_BETA;

/* A bit for each step, set for a big one. */
struct chain {
    uint64_t big[CHAIN_WORDS];
};

INLINE mask chain_is_big(const struct chain *chain, size_t step)
{
    return mask_from_bit(chain->big[step / 64] >> step % 64 & 1);
}

/* The number of set bits, with no table and no instruction that a CPU might lack. */
INLINE uint64_t chain_weight(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/* A clear bit of the key is a big step. With EAC_BALANCED, the rarer value of bit is the big step,
 * and 1 in a tie. */
INLINE void chain_from_key(struct chain *chain, const uint8_t *key)
{
    uint64_t weight = 0;

    words_from_le(chain->big, key, CHAIN_WORDS);
    for (size_t i = 0; i < CHAIN_WORDS; i++)
        weight += chain_weight(chain->big[i]);

    mask invert = EAC_BALANCED ? mask_is_negative(CHAIN_STEPS / 2 - (int64_t)weight) : ~(mask)0;

    for (size_t i = 0; i < CHAIN_WORDS; i++)
        chain->big[i] ^= invert;
}

/* Replaces the affine point v by the Jacobian X and Y of chain(v). Z is not computed unless `z` is
 * given; it is then multiplied into *z. */
INLINE void chain_walk(struct affine *v, fe *z, const struct chain *chain)
{
    struct affine u = *v;

    fe_mul(&v->x, &v->x, &eac_beta);
    for (size_t step = 0; step <= CHAIN_STEPS; step++) {
        if (step < CHAIN_STEPS) {
            mask big = chain_is_big(chain, step);

            fe_swap_if(&u.x, &v->x, big);
            fe_swap_if(&u.y, &v->y, big);
        }
        if (z != NULL) {
            fe ratio;

            fe_sub(&ratio, &v->x, &u.x);
            fe_mul(z, z, &ratio);
        }
        coz_add(&u, v);
    }
}

/* Replaces p by chain(p). */
OUTLINE fastec_status chain_multiply(struct affine *p, const struct chain *chain)
{
    fe z = fe_one;

    chain_walk(p, &z, chain);
    if (check_denominator(&z) != FASTEC_OK)
        return FASTEC_FAULT;
    fe_divide(&z, &fe_one, &z);
    coz_scale(p, &z);
    return FASTEC_OK;
}

#endif
