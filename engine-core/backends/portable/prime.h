/* The kernels of backends/prime.h in plain C. */
#ifndef BACKENDS_PORTABLE_PRIME_H
#define BACKENDS_PORTABLE_PRIME_H

#include "backends/prime.h"

#if FE_GAP
#include "backends/portable/mersenne.h"
#else
#include "backends/portable/montgomery.h"
#endif

#define FE_IN_PLAIN_C true

INLINE void kernel_add(fe *r, const fe *a, const fe *b)
{
    portable_add(r, a, b);
}

INLINE void kernel_sub(fe *r, const fe *a, const fe *b)
{
    portable_sub(r, a, b);
}

OUTLINE void kernel_half(fe *r, const fe *a)
{
    const mask odd = mask_from_bit(a->w[0] & 1);
    const uint64_t carry = words_add_if(r->w, a->w, field_modulus.value, odd, FE_WORDS);

    words_shift_right(r->w, r->w, 1, FE_WORDS);
    r->w[FE_WORDS - 1] |= carry << 63;
}

INLINE void kernel_mul(fe *r, const fe *a, const fe *b)
{
    portable_mul_sub(r, a, b, NULL, NULL);
}

INLINE void kernel_sqr(fe *r, const fe *a)
{
    portable_mul_sub(r, a, a, NULL, NULL);
}

INLINE void kernel_mul_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    portable_mul_sub(r, a, b, c, NULL);
}

INLINE void kernel_sqr_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    portable_mul_sub(r, a, a, b, c);
}

#endif
