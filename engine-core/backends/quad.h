/* The four-way fields: four elements side by side, one in each lane of a `quad`. A back end may
 * supply either or both, in limbs of any size. An element is `quad limb[]`; limbs are signed, and
 * have room for sums, so the formulas add, subtract and move limbs with C's operators and with
 *
 *     quad_pick(a, b, from)     lane i is lane from[i] of a, or lane from[i] - 4 of b
 *
 * kernels/mersenne_quad.h is for a pseudo-Mersenne p, beside backends/prime.h in one source, where
 * its users are marked QUAD_TARGET. It supplies `fe4` of FE4_LIMBS limbs, and
 *
 *     fe4_set, fe4_get          to and from the elements of backends/prime.h
 *     fe4_pick                  quad_pick() on each limb
 *     fe4_mul                   a product without its carries, which makes it *loose*
 *     fe4_tighten               makes an operand, which is *tight*, of a sum of loose or tight
 *                               values: at most three added and three subtracted
 *
 * and, for 2^255 - 19 at least,
 *
 *     fe4_sqr                   a loose square
 *     fe4_add_multiple          adds an operand times factors below 2^18, as one more loose value
 *
 * No limb of either kind is negative. Tight limb i is below fe4_tight_limit(i), and a loose one is
 * below FE4_LOOSE_LIMIT.
 *
 * kernels/montgomery_quad.h is for any p, in a source of its own. It supplies `fe` of QUAD_LIMBS
 * limbs with fe_one and the arithmetic of field/prime.h, so that weierstrass/xyzz.h serves both,
 * and
 *
 *     fe_gather, fe_lane        to and from the words of backends/prime.h
 *     fe_pick, fe_copy_if       quad_pick() and a masked copy on each limb
 *     fe_product                a product without its carries
 *     fe_carry, fe_settle       make an operand of one such, or of up to four added or subtracted
 *
 * Everything is constant-time; `from` is public. */
#ifndef BACKENDS_QUAD_H
#define BACKENDS_QUAD_H

#include <immintrin.h>
#include <stdint.h>

#include "base/attributes.h"

typedef int64_t quad __attribute__((vector_size(32)));
typedef uint64_t unsigned_quad __attribute__((vector_size(32)));
typedef int32_t quad_halves __attribute__((vector_size(32)));

/* As quad_pick(), for a constant `from`: the compiler finds the cheapest shuffles. */
INLINE quad quad_shuffle(quad a, quad b, quad from)
{
#ifdef __clang__
    const quad of_a = {a[from[0] & 3], a[from[1] & 3], a[from[2] & 3], a[from[3] & 3]};
    const quad of_b = {b[from[0] & 3], b[from[1] & 3], b[from[2] & 3], b[from[3] & 3]};

    return (of_a & (from < 4)) | (of_b & (from >= 4));
#else
    return __builtin_shuffle(a, b, from);
#endif
}

/* Negates the lanes where `when` is set. The two steps let the compiler merge constants. */
INLINE quad quad_negate_if(quad a, quad when)
{
    return (a ^ when) - when;
}

/* A shuffle of 32-bit halves. Asked for whole lanes, GCC takes a slower instruction. */
#ifdef __clang__
#define quad_shuffle_halves(a, ...) (quad) __builtin_shufflevector(a, a, __VA_ARGS__)
#else
#define quad_shuffle_halves(a, ...) (quad) __builtin_shuffle(a, (quad_halves){__VA_ARGS__})
#endif

/* Lanes 1, 0, 3 and 2. */
INLINE quad quad_neighbours(quad a)
{
    return quad_shuffle_halves((quad_halves)a, 2, 3, 0, 1, 6, 7, 4, 5);
}

/* Lanes 0, 0, 2 and 2. */
INLINE quad quad_even_lanes(quad a)
{
    return quad_shuffle_halves((quad_halves)a, 0, 1, 0, 1, 4, 5, 4, 5);
}

/* Lanes 1, 1, 3 and 3. */
INLINE quad quad_odd_lanes(quad a)
{
    return quad_shuffle_halves((quad_halves)a, 2, 3, 2, 3, 6, 7, 6, 7);
}

/* Lanes 2, 3, 0 and 1. */
INLINE quad quad_other_half(quad a)
{
    return (quad)_mm256_permute2x128_si256((__m256i)a, (__m256i)a, 1);
}

#define LANE_EVEN ((int64_t)0x0706050403020100)
#define LANE_ODD ((int64_t)0x0f0e0d0c0b0a0908)
#define LANE_NONE ((int64_t)-1)

/* Each lane takes the even or the odd lane of its own half, or zero. The choice may be secret. */
INLINE quad quad_within_halves(quad a, quad choice)
{
    return (quad)_mm256_shuffle_epi8((__m256i)a, (__m256i)choice);
}

/* Counts of a shift. TIMES_1 is zero, so a mask chooses between it and another. */
enum { TIMES_0 = 64, TIMES_1 = 0, TIMES_2 = 1 };

/* Multiplies each lane by 0, 1 or 2. The factors may be secret. */
INLINE quad quad_times(quad a, quad factors)
{
    return (quad)_mm256_sllv_epi64((__m256i)a, (__m256i)factors);
}

/* Exchanges neighbouring lanes where `when` is set. */
INLINE quad quad_swap_if(quad a, quad when)
{
    return a ^ ((a ^ quad_neighbours(a)) & when);
}

#endif
