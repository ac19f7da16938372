/* One division step of scalar/divsteps.h, on signed words. zeta is -(delta + 1/2). */
#ifndef ARCH_DIVSTEP_H
#define ARCH_DIVSTEP_H

#include "base/attributes.h"
#include "base/mask.h"

#ifdef UNIT_ADX

/* Conditional moves bring the chain of dependencies down to four cycles. */
INLINE void divstep(uint64_t *f, uint64_t *g, uint64_t *zeta)
{
    uint64_t sum = *g + *f, difference = *g - *f, positive = *zeta >> 63;

    __asm__(
        "testb $1, %b[g]\n\t"
        "cmovz %[g], %[sum]\n\t"
        "test %[g], %[positive]\n\t"
        "cmovnz %[g], %[f]\n\t"
        "cmovnz %[flipped], %[zeta]\n\t"
        "cmovnz %[difference], %[sum]"
        : [sum] "+&r"(sum), [f] "+&r"(*f), [zeta] "+&r"(*zeta)
        : [g] "r"(*g), [difference] "r"(difference), [positive] "r"(positive), [flipped] "r"(~*zeta)
        : "cc");
    *g = (uint64_t)((int64_t)sum >> 1);
    *zeta -= 1;
}

#else

INLINE void divstep(uint64_t *f, uint64_t *g, uint64_t *zeta)
{
    const mask positive = mask_is_negative((int64_t)*zeta), odd = mask_from_bit(*g & 1);
    const uint64_t sum = *g + (((*f ^ positive) - positive) & odd);

    *f = mask_select(positive & odd, *g, *f);
    *g = (uint64_t)((int64_t)sum >> 1);
    *zeta = (*zeta ^ (positive & odd)) - 1;
}

#endif

#endif
