/* Integers of n limbs of 52 bits, four side by side. A limb has room for carries, and a sign. */
#ifndef BACKENDS_IFMA_LIMBS_H
#define BACKENDS_IFMA_LIMBS_H

#include <stdbool.h>
#include <stddef.h>

#include "backends/ifma/madd.h"
#include "base/check.h"
#include "base/words.h"

/* From four arrays of `words` words, which must fit. */
INLINE QUAD_TARGET void limbs_from_words(quad *r, size_t n, const uint64_t *const from[4],
                                         size_t words)
{
    unsigned_quad below = {0};

    UNROLL
    for (size_t i = 0, loaded = 0; i < n; i++) {
        const unsigned left = (unsigned)(64 * loaded - QUAD_BITS * i); /* bits in `below` */
        unsigned_quad word = {0};

        if (left >= QUAD_BITS) {
            r[i] = (quad)below & QUAD_MASK;
            below >>= QUAD_BITS;
            continue;
        }
        if (loaded < words)
            word =
                (unsigned_quad){from[0][loaded], from[1][loaded], from[2][loaded], from[3][loaded]};
        loaded++;
        r[i] = (quad)(below | word << left) & QUAD_MASK;
        below = word >> (QUAD_BITS - left);
    }
}

/* From one lane of limbs in [0, 2^52), which must fit. */
INLINE QUAD_TARGET void limbs_to_words(uint64_t *r, size_t words, const quad *a, size_t n, int lane)
{
    UNROLL
    for (size_t i = 0; i < words; i++)
        r[i] = 0;
    UNROLL
    for (size_t i = 0; i < n; i++)
        words_insert(r, QUAD_BITS * i, (uint64_t)a[i][lane], words);
}

/* Each lane of r is a lane of a (0 to 3) or of b (4 to 7). */
INLINE QUAD_TARGET void limbs_pick(quad *r, const quad *a, const quad *b, quad from, size_t n)
{
    UNROLL
    for (size_t i = 0; i < n; i++)
        r[i] = quad_pick(a[i], b[i], from);
}

/* Whether every limb of every lane is in [0, 2^52), as the multiplier needs. */
INLINE QUAD_TARGET bool limbs_in_range(const quad *a, size_t n)
{
    quad any = {0};

    for (size_t i = 0; i < n; i++)
        any |= a[i];
    return ((any[0] | any[1] | any[2] | any[3]) & ~QUAD_MASK) == 0;
}

/* Brings every limb but the top one into [0, 2^52). */
INLINE QUAD_TARGET void limbs_carry(quad *r, size_t n)
{
    UNROLL
    for (size_t i = 0; i + 1 < n; i++) {
        r[i + 1] += r[i] >> QUAD_BITS;
        r[i] &= QUAD_MASK;
    }
}

/* Limb k of a * b, with no carries. Two sums halve the chain of dependencies. For a square, a = b,
 * and each cross product is made once. */
INLINE QUAD_TARGET quad limbs_column(const quad *a, const quad *b, bool square, size_t n, size_t k)
{
    quad low = {0}, high = {0};

    CHECK(k > 0 || (limbs_in_range(a, n) && limbs_in_range(b, n)));
    UNROLL
    for (size_t i = 0; i < n; i++) {
        if (i <= k && k - i < n && !(square && 2 * i >= k))
            low = quad_add_low(low, a[i], b[k - i]);
        if (i < k && k - i <= n && !(square && 2 * i + 1 >= k))
            high = quad_add_high(high, a[i], b[k - i - 1]);
    }
    low += high;
    if (!square)
        return low;
    return k % 2 ? quad_add_high(low + low, a[k / 2], a[k / 2])
                 : quad_add_low(low + low, a[k / 2], a[k / 2]);
}

#endif
