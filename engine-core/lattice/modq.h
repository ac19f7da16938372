/* Arithmetic modulo q = 3329 on sixteen coefficients at once. R is 2^16.
 *
 * The proofs run each function here on every input that it allows. */
#ifndef LATTICE_MODQ_H
#define LATTICE_MODQ_H

#include "backends/vec16.h"
#include "constants.h"

/* (low + R high) / R, by Montgomery's method, where low is unsigned. It is within q / 2 + 1 of
 * high, which must leave room for that. */
INLINE vec16 modq_reduce_wide(vec16 low, vec16 high)
{
    const vec16 multiple = vec16_mul_low(low, vec16_of(Q_INVERSE));

    return vec16_sub(high, vec16_mul_high(multiple, vec16_of(Q)));
}

/* a b / R, for any a and |b| < q. Its size is at most |a b| / R + q / 2 + 1, and so below q. This
 * is modq_reduce_wide() with its products reordered, since many calls share one b. */
INLINE vec16 modq_mul(vec16 a, vec16 b)
{
    const vec16 multiple = vec16_mul_low(a, vec16_mul_low(b, vec16_of(Q_INVERSE)));

    return vec16_sub(vec16_mul_high(a, b), vec16_mul_high(multiple, vec16_of(Q)));
}

/* The same residue, with a size below q. */
INLINE vec16 modq_reduce(vec16 a)
{
    return modq_mul(a, vec16_of(R_MOD_Q));
}

/* The same residue in [0, q), for |a| < q. */
INLINE vec16 modq_canonical(vec16 a)
{
    return vec16_add(a, vec16_and(vec16_shift_right(a, 15), vec16_of(Q)));
}

/* round(2^bits a / q) mod 2^bits, for |a| < q and bits <= 10, with no division.
 *
 * The estimate of the quotient is low by less than 1.5, so its remainder fits a lane, and exceeds
 * q / 2 exactly when the estimate is one short of the rounded quotient. */
INLINE vec16 modq_compress(vec16 a, unsigned bits)
{
    const vec16 x = modq_canonical(a);
    const vec16 estimate =
        vec16_mul_high(vec16_mul_low(x, vec16_of(8)), vec16_of((int16_t)((1 << (13 + bits)) / Q)));
    const vec16 remainder = vec16_sub_low(vec16_mul_low(x, vec16_of((int16_t)(1 << bits))),
                                          vec16_mul_low(estimate, vec16_of(Q)));
    const vec16 minus_one_if_short = vec16_shift_right(vec16_sub(vec16_of(Q / 2), remainder), 15);

    return vec16_and(vec16_sub(estimate, minus_one_if_short), vec16_of((int16_t)((1 << bits) - 1)));
}

/* round(q a / 2^bits), for a in [0, 2^bits). A message's bits go through these products too, and
 * never become masks, of which a compiler has been known to make branches. */
INLINE vec16 modq_decompress(vec16 a, unsigned bits)
{
    const vec16 twice =
        vec16_mul_high(vec16_mul_low(a, vec16_of((int16_t)(1 << (15 - bits)))), vec16_of(4 * Q));

    return vec16_shift_right(vec16_add(twice, vec16_of(1)), 1);
}

/* The centred binomial distribution: of four bits, the sum of the first two less that of the rest.
 */
INLINE vec16 modq_binomial(vec16 bits)
{
    const vec16 sums =
        vec16_add(vec16_and(bits, vec16_of(5)), vec16_and(vec16_shift_right(bits, 1), vec16_of(5)));

    return vec16_sub(vec16_and(sums, vec16_of(3)), vec16_shift_right(sums, 2));
}

#endif
