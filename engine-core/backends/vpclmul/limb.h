/* The limb of backends/binary.h with two lanes, and the moves between lanes. */
#ifndef BACKENDS_VPCLMUL_LIMB_H
#define BACKENDS_VPCLMUL_LIMB_H

#include <immintrin.h>
#include <stdint.h>

#include "base/attributes.h"

#define LIMB_LANES 2

typedef uint64_t limb __attribute__((vector_size(32)));

/* The same in both lanes. */
INLINE limb limb_of(uint64_t c0, uint64_t c1)
{
    return (limb){c0, c1, c0, c1};
}

INLINE limb limb_firsts(limb a, limb b)
{
    return (limb)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
}

INLINE limb limb_seconds(limb a, limb b)
{
    return (limb)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
}

/* The lower lane, in both. */
INLINE limb limb_lower_lane(limb a)
{
    return (limb)_mm256_inserti128_si256((__m256i)a, _mm256_castsi256_si128((__m256i)a), 1);
}

/* The upper lane, in both. */
INLINE limb limb_upper_lane(limb a)
{
    return (limb)_mm256_permute2x128_si256((__m256i)a, (__m256i)a, 0x11);
}

/* The lower lane of a and the upper lane of b. */
INLINE limb limb_mix_lanes(limb a, limb b)
{
    return (limb)_mm256_blend_epi32((__m256i)a, (__m256i)b, 0xf0);
}

#endif
