/* The widest vector of words that a unit's back end offers: LANES words, with C's operators.
 *
 * A unit defines UNIT_AVX2 or UNIT_NEON; with neither, a vector is one plain word. */
#ifndef ARCH_LANES_H
#define ARCH_LANES_H

#include <string.h>

#include "base/attributes.h"
#include "base/mask.h"

#if defined(UNIT_AVX2) || defined(UNIT_NEON)

#ifdef UNIT_AVX2
#define LANES 4
#define LANES_REGISTER "+x"
#else
#define LANES 2
#define LANES_REGISTER "+w"
#endif

typedef uint64_t lanes __attribute__((vector_size(8 * LANES)));

/* A mask in each lane. */
INLINE lanes lanes_equal(lanes a, lanes b)
{
    lanes equal = (lanes)(a == b);

    __asm__("" : LANES_REGISTER(equal));
    return equal;
}

#else

#define LANES 1

typedef uint64_t lanes;

INLINE lanes lanes_equal(lanes a, lanes b)
{
    return mask_equal(a, b);
}

#endif

INLINE lanes lanes_splat(uint64_t word)
{
    return (lanes){0} + word;
}

INLINE lanes lanes_load(const uint64_t *words)
{
    lanes loaded;

    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

INLINE void lanes_store(uint64_t *words, lanes value)
{
    memcpy(words, &value, sizeof value);
}

#endif
