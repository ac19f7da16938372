/* The 52-bit multiply-add of AVX-512 IFMA on 256-bit registers, and the same emulated lane by lane.
 * Outside instances/FAMILY_quad.c, only functions marked QUAD_TARGET may use AVX-512. */
#ifndef BACKENDS_IFMA_MADD_H
#define BACKENDS_IFMA_MADD_H

#include "backends/quad.h"

enum { QUAD_BITS = 52 };

#define QUAD_MASK (((int64_t)1 << QUAD_BITS) - 1)

#ifndef FASTEC_EMULATED

#include <immintrin.h>

#define QUAD_TARGET __attribute__((target("avx512f,avx512vl,avx512dq,avx512ifma")))

/* sum + the low 52 bits of a * b, where only the low 52 bits of a and b count. */
INLINE QUAD_TARGET quad quad_add_low(quad sum, quad a, quad b)
{
    return (quad)_mm256_madd52lo_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

/* sum + the high 52 bits of the same product. */
INLINE QUAD_TARGET quad quad_add_high(quad sum, quad a, quad b)
{
    return (quad)_mm256_madd52hi_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

INLINE QUAD_TARGET quad quad_pick(quad a, quad b, quad from)
{
    return (quad)_mm256_permutex2var_epi64((__m256i)a, (__m256i)from, (__m256i)b);
}

#else

#define QUAD_TARGET

OUTLINE quad quad_add_product(quad sum, quad a, quad b, unsigned shift)
{
    for (int i = 0; i < 4; i++)
        sum[i] += (int64_t)((int128)(a[i] & QUAD_MASK) * (b[i] & QUAD_MASK) >> shift) & QUAD_MASK;
    return sum;
}

INLINE quad quad_add_low(quad sum, quad a, quad b)
{
    return quad_add_product(sum, a, b, 0);
}

INLINE quad quad_add_high(quad sum, quad a, quad b)
{
    return quad_add_product(sum, a, b, QUAD_BITS);
}

OUTLINE quad quad_pick(quad a, quad b, quad from)
{
    quad picked;

    for (int i = 0; i < 4; i++)
        picked[i] = from[i] < 4 ? a[from[i]] : b[from[i] - 4];
    return picked;
}

#endif

#endif
