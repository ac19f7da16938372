/* Keccak's word in plain C, for one state at a time. See backends/vec16.h. */
#ifndef BACKENDS_PORTABLE_KECCAK_H
#define BACKENDS_PORTABLE_KECCAK_H

#include <stdint.h>

#include "base/attributes.h"

#define KECCAK_TARGET

enum { KECCAK_WAYS = 1, KECCAK_IN_REGISTERS = 0 };

typedef uint64_t keccak_word;

INLINE keccak_word keccak_rotate(keccak_word a, unsigned bits)
{
    return a << bits | a >> (-bits & 63);
}

#endif
