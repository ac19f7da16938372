/* Keccak's word for AVX-512 on 256-bit registers. It has 32 of those, a rotation, and logic on
 * three operands, all of which the compiler finds for itself. See backends/vec16.h. */
#ifndef BACKENDS_IFMA_KECCAK_H
#define BACKENDS_IFMA_KECCAK_H

#include <stdint.h>

#include "base/attributes.h"

#ifdef FASTEC_EMULATED
#define KECCAK_TARGET
#else
#define KECCAK_TARGET __attribute__((target("avx512f,avx512vl")))
#endif

enum { KECCAK_WAYS = 4, KECCAK_IN_REGISTERS = 1 };

typedef uint64_t keccak_word __attribute__((vector_size(32)));

INLINE KECCAK_TARGET keccak_word keccak_rotate(keccak_word a, unsigned bits)
{
    return bits == 0 ? a : a << bits | a >> (64 - bits);
}

#endif
