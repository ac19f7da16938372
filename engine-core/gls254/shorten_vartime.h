/* Writes a public scalar k as a ratio v / u of Gaussian integers whose parts have about 64 bits.
 *
 * Half of Euclid's algorithm on pi and k does that. As in Lehmer's method, the quotients come from
 * the leading bits, and are applied to the full values in batches. Callers need only that u is not
 * zero: they compute v = u k themselves, so an error here would cost time and nothing else.
 *
 * Floating point would suit this, but its traps, flags and rounding mode belong to the host. */
#ifndef GLS254_SHORTEN_VARTIME_H
#define GLS254_SHORTEN_VARTIME_H

#include "gls254/split.h"

enum {
    SHORTEN_BATCHES = 3,
    SHORTEN_BATCH_BITS = 25,    /* that one batch takes off the remainders */
    SHORTEN_LEADING_BITS = 60,  /* of the remainders, that one batch works on */
    SHORTEN_QUOTIENT_BITS = 30, /* of those, that one quotient is estimated from */
};

/* The last batch stops at this modulus, which is the fourth root of r. */
static const uint64_t shorten_goal = 0x9837f0518db8a96f;

/* A Gaussian integer with one word to each part. */
struct small_gaussian {
    int64_t re, im;
};

/* Has the bit length of the larger part, not counting the sign. */
INLINE uint64_t small_bits(struct small_gaussian a)
{
    return (uint64_t)((a.re ^ a.re >> 63) | (a.im ^ a.im >> 63));
}

/* a - q b */
INLINE struct small_gaussian small_sub_mul(struct small_gaussian a, struct small_gaussian q,
                                           struct small_gaussian b)
{
    return (struct small_gaussian){a.re - q.re * b.re + q.im * b.im,
                                   a.im - q.re * b.im - q.im * b.re};
}

/* About a / norm, with each part rounded to the nearest. It divides 32-bit numbers, since older
 * CPUs take three times as long for 64 bits. The norm must be above 2^-29 times each part. */
INLINE struct small_gaussian small_divide_vartime(struct small_gaussian a, int64_t norm)
{
    const uint64_t bits = small_bits(a) | (uint64_t)norm | 1 << (SHORTEN_QUOTIENT_BITS - 1);
    const int shift = 64 - SHORTEN_QUOTIENT_BITS - __builtin_clzll(bits);
    const int32_t re = (int32_t)(a.re >> shift), im = (int32_t)(a.im >> shift);
    const int32_t divisor = (int32_t)(norm >> shift), half = divisor >> 1;

    return (struct small_gaussian){(re + (half ^ re >> 31)) / divisor,
                                   (im + (half ^ im >> 31)) / divisor};
}

/* row[0] pair[0] + row[1] pair[1], modulo 2^128. */
INLINE struct gaussian gaussians_combine(const struct small_gaussian row[2],
                                         const struct gaussian pair[2])
{
    struct gaussian sum = {0, 0};

    UNROLL
    for (size_t j = 0; j < 2; j++) {
        const uint128 re = (uint128)row[j].re, im = (uint128)row[j].im;

        sum.re += re * pair[j].re - im * pair[j].im;
        sum.im += re * pair[j].im + im * pair[j].re;
    }
    return sum;
}

INLINE void gaussians_transform(struct gaussian pair[2], struct small_gaussian rows[2][2])
{
    const struct gaussian first = gaussians_combine(rows[0], pair);

    pair[1] = gaussians_combine(rows[1], pair);
    pair[0] = first;
}

/* Steps of Euclid's algorithm on a and b, until |b| is at most `limit`. Gives their matrix.
 *
 * The limit leaves a divisor 5 bits or more, so a quotient is off by under a fifth beside its
 * rounding. Then any two steps shrink the larger remainder, and the loop ends, with entries below
 * 2^29. Until then the two entries of a row share their words, as first + 2^32 second. */
INLINE void shorten_steps_vartime(struct small_gaussian rows[2][2], struct small_gaussian a,
                                  struct small_gaussian b, uint64_t limit)
{
    enum { DROP = SHORTEN_LEADING_BITS - SHORTEN_QUOTIENT_BITS };
    const int64_t least_norm = (int64_t)((limit >> DROP) * (limit >> DROP));
    struct small_gaussian packed[2] = {{1, 0}, {(int64_t)1 << 32, 0}};

    for (;;) {
        const struct small_gaussian x = {a.re >> DROP, a.im >> DROP};
        const struct small_gaussian y = {b.re >> DROP, b.im >> DROP};
        const int64_t norm = y.re * y.re + y.im * y.im;

        if (norm <= least_norm)
            break;

        const struct small_gaussian q = small_divide_vartime(
            (struct small_gaussian){x.re * y.re + x.im * y.im, x.im * y.re - x.re * y.im}, norm);
        const struct small_gaussian rest = small_sub_mul(a, q, b);
        const struct small_gaussian row = small_sub_mul(packed[0], q, packed[1]);

        a = b;
        b = rest;
        packed[0] = packed[1];
        packed[1] = row;
    }
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        rows[i][0] = (struct small_gaussian){(int32_t)packed[i].re, (int32_t)packed[i].im};
        rows[i][1] = (struct small_gaussian){(packed[i].re - rows[i][0].re) >> 32,
                                             (packed[i].im - rows[i][0].im) >> 32};
    }
}

INLINE struct small_gaussian gaussian_shifted(struct gaussian a, int shift)
{
    return (struct small_gaussian){(int64_t)((int128)a.re >> shift),
                                   (int64_t)((int128)a.im >> shift)};
}

/* One batch of steps, on the leading bits of two remainders. */
INLINE void shorten_batch_vartime(struct small_gaussian rows[2][2], const struct gaussian pair[2])
{
    const uint64_t high =
        small_bits(gaussian_shifted(pair[0], 64)) | small_bits(gaussian_shifted(pair[1], 64));
    const int shift = 128 - SHORTEN_LEADING_BITS - __builtin_clzll(high | 1);
    const struct small_gaussian a = gaussian_shifted(pair[0], shift);
    const struct small_gaussian b = gaussian_shifted(pair[1], shift);
    const uint64_t reach = (uint64_t)1 << (SHORTEN_LEADING_BITS - SHORTEN_BATCH_BITS);
    const uint64_t goal = (uint64_t)((uint128)shorten_goal >> shift);

    shorten_steps_vartime(rows, a, b, reach > goal ? reach : goal);
}

/* From two's complement. */
INLINE scalar scalar_from_signed(uint128 a)
{
    const mask negative = mask_is_negative((int64_t)(a >> 64));
    scalar r = {{(uint64_t)a, (uint64_t)(a >> 64), negative, negative}};

    words_add_if(r.words, r.words, gls254_order, negative, 4);
    return r;
}

/* Gives u as a scalar and as a Gaussian integer. Its parts are below 2^90, and not both zero. They
 * and those of u k are short unless a quotient exceeds a batch, which happens to about one k in
 * 2^42. */
OUTLINE struct gaussian shortening_factor_vartime(scalar *u, const scalar *k)
{
    const struct gaussian pi = {double_word(gls254_prime_re), double_word(gls254_prime_im)};
    struct gaussian remainders[2] = {pi, scalar_split_nearest(k)}, factors[2] = {{0, 0}, {1, 0}};

    UNROLL
    for (int batch = 0; batch < SHORTEN_BATCHES; batch++) {
        struct small_gaussian rows[2][2];

        shorten_batch_vartime(rows, remainders);
        gaussians_transform(remainders, rows);
        gaussians_transform(factors, rows);
    }

    const struct gaussian found = factors[1];
    const scalar re = scalar_from_signed(found.re), im = scalar_from_signed(found.im);

    scalar_mul_add(u, &im, &(scalar){GLS254_DELTA}, &re);
    if (!scalar_is_zero(u))
        return found;
    /* Only a fault leads here, and zero would pass every signature. */
    u->words[0] = 1;
    return (struct gaussian){1, 0};
}

#endif
