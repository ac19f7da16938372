/* An element of F(2^254), for the kernels that compute on it. All are constant-time.
 *
 * kernels/limb.h supplies `limb`: c0 + c1*u for two binary polynomials of one word each, with
 * u^2 = u + 1. It fills a 128-bit lane. Where the carry-less multiplier is 256 bits wide a limb has
 * LIMB_LANES = 2 such lanes, and every operation acts on each alone. C's operators act on each
 * word.
 *
 * kernels/binary.h supplies kernel_mul, _sqr, _reduce_mul, _reduce_sqr and clmul_firsts. The plain
 * C in portable/binary.h gives their equations, and needs only kernels/clmul.h's products of words.
 */
#ifndef BACKENDS_BINARY_H
#define BACKENDS_BINARY_H

#include "kernels/limb.h"

/* lo + hi * z^64. It holds either the unreduced product of two limbs, or an element of the
 * field. */
typedef struct {
    limb lo, hi;
} fe;

#endif
