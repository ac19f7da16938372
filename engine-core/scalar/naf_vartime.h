/* The width-w non-adjacent form of a public scalar. */
#ifndef SCALAR_NAF_VARTIME_H
#define SCALAR_NAF_VARTIME_H

#include <string.h>

#include "base/words.h"

/* Writes bits + 1 digits of k < 2^bits, least significant first: zero, or odd and below
 * 2^(width - 1) in size. Returns how many there are up to the last that is not zero. */
INLINE size_t naf_recode_vartime(int8_t *digits, const uint64_t *k, size_t bits, unsigned width)
{
    const size_t words = (bits + 63) / 64;
    uint64_t carry = 0;
    size_t count = 0;

    memset(digits, 0, bits + 1);
    for (size_t i = 0; i <= bits;) {
        uint64_t window = words_bits(k, i, 32, words) + carry;

        if (window % 2 == 0) {
            /* Skip the zeros; a carry survives them exactly when it made them. */
            i += (size_t)__builtin_ctzll(window | (uint64_t)1 << 32);
            continue;
        }
        window &= ((uint64_t)1 << width) - 1;
        carry = window >> (width - 1);
        digits[i] = (int8_t)((int64_t)window - (int64_t)(carry << width));
        count = i + 1;
        i += width;
    }
    return count;
}

#endif
