/* Keccak's word in AVX2, for four states at a time. See backends/vec16.h. */
#ifndef BACKENDS_AVX2_KECCAK_H
#define BACKENDS_AVX2_KECCAK_H

#include <immintrin.h>
#include <stdint.h>

#include "base/attributes.h"

#define KECCAK_TARGET

enum { KECCAK_WAYS = 4, KECCAK_IN_REGISTERS = 0 };

typedef uint64_t keccak_word __attribute__((vector_size(32)));

/* A rotation by whole bytes is one shuffle, and more ports can add than shift. */
INLINE keccak_word keccak_rotate(keccak_word a, unsigned bits)
{
    if (bits == 0)
        return a;
    if (bits % 8 == 0) {
        const uint64_t order = 0x0706050403020100, upper = 0x0808080808080808;
        const uint64_t rotated = order << bits | order >> (64 - bits);

        return (keccak_word)_mm256_shuffle_epi8(
            (__m256i)a, (__m256i)(keccak_word){rotated, rotated + upper, rotated, rotated + upper});
    }
    return (bits == 1 ? a + a : a << bits) | a >> (64 - bits);
}

#endif
