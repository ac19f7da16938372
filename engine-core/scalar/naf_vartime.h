/* The width-w non-adjacent form of a public scalar. */
#ifndef SCALAR_NAF_VARTIME_H
#define SCALAR_NAF_VARTIME_H

#include <string.h>

#include "base/words.h"

/* Writes bits + 1 digits of k < 2^bits, or of -k if `negate` is set, least significant first: zero,
 * or odd and below 2^(width - 1) in magnitude. Returns how many there are up to the last that is
 * not zero.
 *
 * A window's top bit is its carry, so the next window starts where a bit of k differs from the one
 * below. Only that search depends on the previous window. */
INLINE size_t naf_recode_vartime(int16_t *digits, const uint64_t *k, size_t bits, unsigned width,
                                 mask negate)
{
    const size_t words = (bits + 63) / 64;
    size_t count = 0;

    memset(digits, 0, (bits + 1) * sizeof *digits);
    for (size_t i = 0; i <= bits / 64; i++) {
        const uint64_t word = i < words ? k[i] : 0, above = i + 1 < words ? k[i + 1] : 0;
        uint64_t starts = word ^ (word << 1 | (i > 0 ? k[i - 1] >> 63 : 0));

        if (count > 0 && count - 1 + width > 64 * i)
            starts &= UINT64_MAX << (count - 1 + width - 64 * i);
        for (; starts != 0; starts &= -((starts & -starts) << width)) {
            const unsigned at = (unsigned)__builtin_ctzll(starts);
            const uint64_t window = ((word >> at | above << 1 << (63 - at)) ^ negate) | 1;

            count = 64 * i + at + 1;
            digits[count - 1] = (int16_t)((int64_t)(window << (64 - width)) >> (64 - width));
        }
    }
    return count;
}

#endif
