/* The division step of backends/portable/divstep.h, by conditional moves. They bring its chain of
 * dependencies down to four cycles. */
#ifndef BACKENDS_ADX_DIVSTEP_H
#define BACKENDS_ADX_DIVSTEP_H

#include <stdint.h>

#include "base/attributes.h"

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

#endif
