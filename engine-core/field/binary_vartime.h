/* What point halving needs of F(2^254), for public values only. */
#ifndef FIELD_BINARY_VARTIME_H
#define FIELD_BINARY_VARTIME_H

#include "field/binary.h"

/* The half-trace of each value of each byte of an element of F(2^127). Made by
 * generate/families/gls254.py.
 */
extern const uint64_t fastec_f127_half_trace_bytes[16][256][2];

/* H(a.c0), from addresses that depend on it. */
INLINE fe fe_half_trace_c0_vartime(fe a)
{
    const uint64_t words[2] = {a.lo[0], a.hi[0]};
    uint64_t lo = 0, hi = 0;

    UNROLL
    for (size_t i = 0; i < 16; i++) {
        const uint64_t *image = fastec_f127_half_trace_bytes[i][words[i / 8] >> 8 * (i % 8) & 255];

        lo ^= image[0];
        hi ^= image[1];
    }
    return (fe){limb_of(lo, 0), limb_of(hi, 0)};
}

/* Gathers the even bits of each word into its lower half. */
INLINE limb limb_even_bits(limb a)
{
    a &= 0x5555555555555555;
    a = (a | a >> 1) & 0x3333333333333333;
    a = (a | a >> 2) & 0x0f0f0f0f0f0f0f0f;
    a = (a | a >> 4) & 0x00ff00ff00ff00ff;
    a = (a | a >> 8) & 0x0000ffff0000ffff;
    return (a | a >> 16) & 0x00000000ffffffff;
}

/* A coefficient is even(z)^2 + z*odd(z)^2, and the root of z is z^64 + z^32. The root of u is its
 * conjugate. */
INLINE fe fe_sqrt_vartime(fe a)
{
    limb even = limb_even_bits(a.lo) | limb_even_bits(a.hi) << 32;
    limb odd = limb_even_bits(a.lo >> 1) | limb_even_bits(a.hi >> 1) << 32;

    return fe_conjugate((fe){even ^ odd << 32, odd ^ odd >> 32});
}

#endif
