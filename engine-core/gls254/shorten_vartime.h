/* Writes a public scalar k as a ratio v / u of Gaussian integers whose parts have about 64 bits.
 *
 * Half of Euclid's algorithm on pi and k does that. As in Lehmer's method, its quotients come from
 * rough values, here doubles, and reach the exact ones in batches. Callers need only that u is not
 * zero: they compute v = u k themselves, so an error here would cost time and nothing else. */
#ifndef GLS254_SHORTEN_VARTIME_H
#define GLS254_SHORTEN_VARTIME_H

#include "gls254/split.h"

enum { SHORTEN_BATCHES = 3 };

/* A batch shrinks the norm by about this much, and the last stops at the square root of r. */
static const double shorten_batch = 0x1p-48, shorten_goal = 0x1.6ap126;

/* A complex number: (re, im). */
typedef double rough __attribute__((vector_size(16)));

INLINE double rough_part(uint128 a)
{
    return (double)(int64_t)(a >> 64) * 0x1p64 + (double)(int64_t)((uint64_t)a >> 1) * 2;
}

INLINE rough rough_from(struct gaussian a)
{
    return (rough){rough_part(a.re), rough_part(a.im)};
}

INLINE rough rough_mul(rough a, rough b)
{
    return a[0] * b + a[1] * (rough){-b[1], b[0]};
}

INLINE double rough_norm(rough a)
{
    return a[0] * a[0] + a[1] * a[1];
}

INLINE rough rough_reciprocal_vartime(rough a)
{
    const rough squares = a * a;

    return a * (rough){1, -1} / (squares + (rough){squares[1], squares[0]});
}

/* For parts below 2^30. It only truncates, and so does not depend on the host's rounding mode. */
INLINE rough rough_nearest(rough a)
{
    typedef int32_t whole __attribute__((vector_size(8)));

    return __builtin_convertvector(
        __builtin_convertvector(a + a, whole) - __builtin_convertvector(a, whole), rough);
}

/* row[0] pair[0] + row[1] pair[1], modulo 2^128. */
INLINE struct gaussian gaussians_combine(const rough row[2], const struct gaussian pair[2])
{
    struct gaussian sum = {0, 0};

    UNROLL
    for (size_t j = 0; j < 2; j++) {
        const uint128 re = (uint128)(int64_t)row[j][0], im = (uint128)(int64_t)row[j][1];

        sum.re += re * pair[j].re - im * pair[j].im;
        sum.im += re * pair[j].im + im * pair[j].re;
    }
    return sum;
}

INLINE void gaussians_transform(struct gaussian pair[2], rough rows[2][2])
{
    const struct gaussian first = gaussians_combine(rows[0], pair);

    pair[1] = gaussians_combine(rows[1], pair);
    pair[0] = first;
}

/* The continued fraction of a / b. Each step at least halves the norm of the remainder, so the loop
 * ends, with quotients and entries below 2^28. */
INLINE void shorten_steps_vartime(rough rows[2][2], rough a, rough b)
{
    const double reach = rough_norm(a) * shorten_batch;
    const double limit = reach > shorten_goal ? reach : shorten_goal;
    double norm = rough_norm(b);

    if (norm <= limit)
        return;
    for (rough rest = rough_mul(b, rough_reciprocal_vartime(a)); norm > limit;) {
        const rough ratio = rough_reciprocal_vartime(rest), q = rough_nearest(ratio);

        rest = ratio - q;
        norm *= rough_norm(rest);
        UNROLL
        for (size_t j = 0; j < 2; j++) {
            const rough next = rows[0][j] - rough_mul(q, rows[1][j]);

            rows[0][j] = rows[1][j];
            rows[1][j] = next;
        }
    }
}

/* From two's complement. */
INLINE scalar scalar_from_signed(uint128 a)
{
    const mask negative = mask_is_negative((int64_t)(a >> 64));
    scalar r = {{(uint64_t)a, (uint64_t)(a >> 64), negative, negative}};

    words_add_if(r.words, r.words, gls254_order, negative, 4);
    return r;
}

/* Gives u in both forms. Its parts are below 2^90, and not both zero. They and those of u k are
 * short unless a quotient exceeds a batch, which happens to about one k in 2^42. */
OUTLINE struct gaussian shortening_factor_vartime(scalar *u, const scalar *k)
{
    const struct gaussian pi = {double_word(gls254_prime_re), double_word(gls254_prime_im)};
    struct gaussian remainders[2] = {pi, scalar_split_nearest(k)}, factors[2] = {{0, 0}, {1, 0}};

    UNROLL
    for (int batch = 0; batch < SHORTEN_BATCHES; batch++) {
        rough rows[2][2] = {{{1, 0}, {0, 0}}, {{0, 0}, {1, 0}}};

        shorten_steps_vartime(rows, rough_from(remainders[0]), rough_from(remainders[1]));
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
