/* Carry-less products of words in plain C, for portable/binary.h. Each returns the low word
 * and the high word of a product. Constant-time wherever integer multiplication is. */
#ifndef BACKENDS_PORTABLE_CLMUL_H
#define BACKENDS_PORTABLE_CLMUL_H

#include "backends/binary.h"

/* Each factor is split into four words that keep every fourth bit, so that in an integer product of
 * two of them the carries fall into the gaps. A gap holds a count up to 15 and a word has 16 bits,
 * so the top four bits of a go separately: four adjacent bits times such a word never carry. */
OUTLINE limb clmul_words(uint64_t a, uint64_t b)
{
    const uint64_t every_fourth = 0x1111111111111111, top = a & 0xf000000000000000;
    uint64_t lo = 0, hi = 0;

    a ^= top;
    UNROLL
    for (unsigned place = 0; place < 4; place++) {
        const uint64_t kept = every_fourth << place;
        const uint128 rest = (uint128)top * (b & kept);
        uint128 sum = 0;

        UNROLL
        for (unsigned i = 0; i < 4; i++)
            sum ^= (uint128)(a & every_fourth << i) * (b & every_fourth << ((place - i) & 3));
        lo ^= ((uint64_t)sum & kept) ^ (uint64_t)rest;
        hi ^= ((uint64_t)(sum >> 64) & kept) ^ (uint64_t)(rest >> 64);
    }
    return limb_of(lo, hi);
}

/* Squaring puts a zero after each bit. */
INLINE limb clmul_word_squared(uint64_t a)
{
    limb r = limb_of(a & 0xffffffff, a >> 32);

    r = (r | r << 16) & 0x0000ffff0000ffff;
    r = (r | r << 8) & 0x00ff00ff00ff00ff;
    r = (r | r << 4) & 0x0f0f0f0f0f0f0f0f;
    r = (r | r << 2) & 0x3333333333333333;
    return (r | r << 1) & 0x5555555555555555;
}

INLINE limb clmul_firsts(limb a, limb b)
{
    return clmul_words(a[0], b[0]);
}

INLINE limb clmul_seconds(limb a, limb b)
{
    return clmul_words(a[1], b[1]);
}

INLINE limb clmul_first_squared(limb a)
{
    return clmul_word_squared(a[0]);
}

INLINE limb clmul_second_squared(limb a)
{
    return clmul_word_squared(a[1]);
}

#endif
