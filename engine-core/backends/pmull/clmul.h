/* The carry-less products of portable/clmul.h, by PMULL. */
#ifndef BACKENDS_PMULL_CLMUL_H
#define BACKENDS_PMULL_CLMUL_H

#include "backends/binary.h"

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
