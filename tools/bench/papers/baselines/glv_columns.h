/* The sign-aligned columns of GLV-SAC: Algorithm 8 of "Euclidean addition chains scalar
 * multiplication on curves with efficient endomorphism". Constant-time. */
#ifndef BASELINES_GLV_COLUMNS_H
#define BASELINES_GLV_COLUMNS_H

#include "scalar/glv.h"

enum { HALF_WORDS = GLV_HALF_WORDS, GLV_COLUMNS = GLV_HALF_BITS + 1 };

/* Column i is -1 where `minus` has a bit and +1 elsewhere, which spells the first half with its
 * lowest bit set. The second half is the sum of the columns in `both`; since that sum is
 * (both ^ minus) - minus, one addition replaces the paper's loop. */
INLINE void glv_align(struct half *minus, struct half *both, const struct half halves[2])
{
    struct half below_top = {{0}};

    words_insert(below_top.w, GLV_HALF_BITS, 1, HALF_WORDS);
    words_sub(below_top.w, below_top.w, (struct half){{1}}.w, HALF_WORDS);
    words_shift_right(minus->w, halves[0].w, 1, HALF_WORDS);
    for (size_t i = 0; i < HALF_WORDS; i++)
        minus->w[i] ^= below_top.w[i];
    words_add(both->w, halves[1].w, minus->w, HALF_WORDS);
    for (size_t i = 0; i < HALF_WORDS; i++)
        both->w[i] ^= minus->w[i];
}

INLINE mask half_bit(const struct half *half, size_t i)
{
    return mask_from_bit(half->w[i / 64] >> i % 64 & 1);
}

#endif
