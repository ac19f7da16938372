/* Limbs: the vectors that F(2^254) is computed in.
 *
 * A limb is c0 + c1*u for two binary polynomials of one word each, with u^2 = u + 1. It fills a
 * 128-bit lane. Where the carry-less multiplier is 256 bits wide a limb has two such lanes, and
 * every operation here acts on each alone. C's operators act on each word. */
#ifndef FIELD_LIMB_H
#define FIELD_LIMB_H

#include <stdint.h>

#include "base/attributes.h"

#ifdef UNIT_VPCLMUL
#include "arch/x86_64/limb_avx2.h"
#else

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

/* lo + hi * z^64. As a product of two limbs it stands for itself, and as an element of the field
 * for its residue. */
typedef struct {
    limb lo, hi;
} fe;

#endif
