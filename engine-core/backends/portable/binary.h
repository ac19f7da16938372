/* The kernels of backends/binary.h in C, on carry-less products of words.
 *
 * Reduction is modulo z*f(z) = z^128 + z^64 + z, whose terms fall on or beside word boundaries. For
 * a product w0 + w1 z^64 + w2 z^128 + w3 z^192, in which w3 has no top bit, it gives
 *
 *     top = w2 + w3,    lo = w0 + z*top,    hi = w1 + top + z*w3 + top/z^63. */
#ifndef BACKENDS_PORTABLE_BINARY_H
#define BACKENDS_PORTABLE_BINARY_H

#include "backends/binary.h"
#include "kernels/clmul.h"

/* c0 + c1*u, from the two words of c0 and the two of c1. */
INLINE fe kernel_interleave(limb c0, limb c1)
{
    return (fe){limb_firsts(c0, c1), limb_seconds(c0, c1)};
}

/* a * b = (a0*b0 + a1*b1) + (a0*b0 + (a0 + a1)(b0 + b1))u, unreduced, given
 * sums = (a0 + a1, b0 + b1). */
INLINE fe kernel_mul(limb a, limb b, limb sums)
{
    limb firsts = clmul_firsts(a, b);

    return kernel_interleave(firsts ^ clmul_seconds(a, b),
                             firsts ^ clmul_firsts(sums, limb_seconds(sums, sums)));
}

/* a^2 = (a0^2 + a1^2) + a1^2 u, unreduced. */
INLINE fe kernel_sqr(limb a)
{
    limb seconds = clmul_second_squared(a);

    return kernel_interleave(clmul_first_squared(a) ^ seconds, seconds);
}

/* Reduces l + (l + m + h) z^64 + h z^128. Putting Karatsuba's three products into the formulas
 * above cancels several terms, so the four words are never formed. */
INLINE fe kernel_reduce_mul(fe l, fe m, fe h)
{
    limb top = l.hi ^ h.lo ^ m.hi;

    return (fe){l.lo ^ top << 1, l.lo ^ m.lo ^ m.hi ^ h.hi << 1 ^ top >> 63};
}

/* Reduces l + h z^128. A square has no odd powers, so top/z^63 is zero. */
INLINE fe kernel_reduce_sqr(fe l, fe h)
{
    limb top = h.lo ^ h.hi;

    return (fe){l.lo ^ top << 1, l.hi ^ top ^ h.hi << 1};
}

#endif
