/* Four words side by side, with the 52-bit multiply-add of AVX-512 IFMA on 256-bit registers.
 *
 * Outside a unit built for it, only functions marked QUAD_TARGET may use AVX-512. Valgrind cannot
 * run it, so the taint build spells the same operations lane by lane. */
#ifndef ARCH_X86_64_IFMA_H
#define ARCH_X86_64_IFMA_H

#include <stdint.h>

#include "base/attributes.h"

typedef int64_t quad __attribute__((vector_size(32)));
typedef uint64_t unsigned_quad __attribute__((vector_size(32)));

enum { QUAD_BITS = 52 };

#define QUAD_MASK (((int64_t)1 << QUAD_BITS) - 1)

#ifndef FASTEC_TAINT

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

/* Lane i is lane from[i] of a, or lane from[i] - 4 of b. `from` is public. */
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

/* Exchanges lanes 0 and 1, and lanes 2 and 3. */
INLINE QUAD_TARGET quad quad_neighbours(quad a)
{
    return (quad){a[1], a[0], a[3], a[2]};
}

/* Exchanges neighbouring lanes where `when` is set. */
INLINE QUAD_TARGET quad quad_swap_if(quad a, quad when)
{
    return a ^ ((a ^ quad_neighbours(a)) & when);
}

#endif
