/* One division step of scalar/divsteps.h, on signed words. zeta is -(delta + 1/2). */
#ifndef BACKENDS_PORTABLE_DIVSTEP_H
#define BACKENDS_PORTABLE_DIVSTEP_H

#include "base/attributes.h"
#include "base/mask.h"

INLINE void divstep(uint64_t *f, uint64_t *g, uint64_t *zeta)
{
    const mask positive = mask_is_negative((int64_t)*zeta), odd = mask_from_bit(*g & 1);
    const uint64_t sum = *g + (((*f ^ positive) - positive) & odd);

    *f = mask_select(positive & odd, *g, *f);
    *g = (uint64_t)((int64_t)sum >> 1);
    *zeta = (*zeta ^ (positive & odd)) - 1;
}

#endif
