/* The limb of backends/binary.h, with one lane. */
#ifndef BACKENDS_PORTABLE_LIMB_H
#define BACKENDS_PORTABLE_LIMB_H

#include <stdint.h>

#include "base/attributes.h"

#define LIMB_LANES 1

typedef uint64_t limb __attribute__((vector_size(16)));

INLINE limb limb_of(uint64_t c0, uint64_t c1)
{
    return (limb){c0, c1};
}

/* The first words of a and b. */
INLINE limb limb_firsts(limb a, limb b)
{
    return (limb){a[0], b[0]};
}

/* The second words of a and b. */
INLINE limb limb_seconds(limb a, limb b)
{
    return (limb){a[1], b[1]};
}

#endif
