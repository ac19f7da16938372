/* Splits a scalar for a curve with a = 0, on which (x, y) -> (beta x, y) multiplies by a cube root
 * of unity, lambda. Constant-time. generate/endomorphism.py writes the constants. */
#ifndef SCALAR_GLV_H
#define SCALAR_GLV_H

#include <string.h>

#include "base/words.h"
#include "constants.h"

/* Half a scalar: below 2^GLV_HALF_BITS in magnitude, in two's complement until its sign is taken
 * out. */
struct half {
    uint64_t w[GLV_HALF_WORDS];
};

/* Finds k = halves[0] + halves[1] * lambda mod n by Babai's rounding. */
INLINE void glv_split(struct half halves[2], const uint64_t *k)
{
    static const uint64_t rounders[2][FE_WORDS] = GLV_ROUNDERS;
    static const struct half basis[2][2] = GLV_BASIS, one = {{1}};

    memcpy(&halves[0], k, sizeof halves[0]);
    halves[1] = (struct half){{0}};
    for (size_t i = 0; i < 2; i++) {
        uint64_t wide[2 * FE_WORDS], product[2 * GLV_HALF_WORDS];
        uint64_t *const nearest = wide + GLV_POINT_WORDS;

        words_mul(wide, k, FE_WORDS, rounders[i], FE_WORDS);
        words_add_if(nearest, nearest, one.w, mask_is_negative((int64_t)nearest[-1]),
                     GLV_HALF_WORDS);
        for (size_t j = 0; j < 2; j++) {
            words_mul(product, nearest, GLV_HALF_WORDS, basis[i][j].w, GLV_HALF_WORDS);
            words_sub(halves[j].w, halves[j].w, product, GLV_HALF_WORDS);
        }
    }
}

/* Replaces a half by its magnitude, and returns a mask that is set if it was negative. */
INLINE mask glv_take_sign(struct half *half)
{
    const mask negative = mask_is_negative((int64_t)half->w[GLV_HALF_WORDS - 1]);
    struct half opposite = {{0}};

    words_sub(opposite.w, opposite.w, half->w, GLV_HALF_WORDS);
    words_select(half->w, negative, opposite.w, half->w, GLV_HALF_WORDS);
    return negative;
}

#endif
