/* Carry-less products of words by PMULL, for field/binary_kernels.h. field/clmul.h is their twin in
 * C. Each returns the low word and the high word of a product. */
#ifndef ARCH_AARCH64_CLMUL_PMULL_H
#define ARCH_AARCH64_CLMUL_PMULL_H

#include "field/limb.h"

INLINE limb clmul_firsts(limb a, limb b)
{
    limb r;

    __asm__("pmull %0.1q, %1.1d, %2.1d" : "=w"(r) : "w"(a), "w"(b));
    return r;
}

INLINE limb clmul_seconds(limb a, limb b)
{
    limb r;

    __asm__("pmull2 %0.1q, %1.2d, %2.2d" : "=w"(r) : "w"(a), "w"(b));
    return r;
}

INLINE limb clmul_first_squared(limb a)
{
    return clmul_firsts(a, a);
}

INLINE limb clmul_second_squared(limb a)
{
    return clmul_seconds(a, a);
}

#endif
