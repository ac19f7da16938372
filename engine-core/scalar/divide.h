/* Modular division in constant time, by division steps.
 *
 * With f = m, g = the denominator, d = 0 and e = the numerator, every step keeps
 * d / f = e / g = the quotient modulo m. Enough steps leave f = +-1, and so d = +-quotient. A zero
 * denominator gives zero. Numbers are held in signed limbs of DIVSTEPS bits, the top one wider. */
#ifndef SCALAR_DIVIDE_H
#define SCALAR_DIVIDE_H

#include <string.h>

#include "base/check.h"
#include "base/modular.h"
#include "scalar/divsteps.h"

enum { DIVISION_LIMBS_MAX = 9, DIVISION_BITS_MAX = 540 };

#define DIVISION_LIMB (((uint64_t)1 << DIVSTEPS) - 1)

struct division {
    int64_t m[DIVISION_LIMBS_MAX], f[DIVISION_LIMBS_MAX], g[DIVISION_LIMBS_MAX];
    int64_t d[DIVISION_LIMBS_MAX], e[DIVISION_LIMBS_MAX]; /* in (-2m, m) */
};

INLINE size_t division_limbs(const struct modulus *m)
{
    const size_t limbs = SIZE_OVER(m->bits + DIVSTEPS - 2, DIVSTEPS);

    /* Every modulus has at least two bits. */
    if (limbs == 0)
        __builtin_unreachable();
    return limbs;
}

/* The proven bound for this variant: (9437 bits + 1) / 4096 steps, rounded up. */
INLINE size_t division_rounds(const struct modulus *m)
{
    return SIZE_OVER(9437 * m->bits / 4096, DIVSTEPS) + 1;
}

INLINE void division_split(int64_t *limbs, const uint64_t *a, const struct modulus *m)
{
    const size_t top = division_limbs(m) - 1;

    UNROLL
    for (size_t i = 0; i < top; i++)
        limbs[i] = (int64_t)words_bits(a, DIVSTEPS * i, DIVSTEPS, m->words);
    limbs[top] = (int64_t)words_bits(a, DIVSTEPS * top, 63, m->words);
}

INLINE void division_start(struct division *s, const uint64_t *numerator,
                           const uint64_t *denominator, const struct modulus *m)
{
    CHECK(m->bits <= DIVISION_BITS_MAX && words_less(denominator, m->value, m->words));
    memset(s->d, 0, sizeof s->d);
    division_split(s->m, m->value, m);
    division_split(s->f, m->value, m);
    division_split(s->g, denominator, m);
    division_split(s->e, numerator, m);
}

/* (x, y) = (matrix * (x, y) + (x_times, y_times) * m) / 2^DIVSTEPS, which must be exact. */
INLINE void division_transform(int64_t *x, int64_t *y, const struct divsteps_matrix *t,
                               int64_t x_times, int64_t y_times, const int64_t *m, size_t n)
{
    const int64_t u = (int64_t)t->u, v = (int64_t)t->v, q = (int64_t)t->q, r = (int64_t)t->r;
    int128 x_sum = 0, y_sum = 0;

    UNROLL
    for (size_t i = 0; i < n; i++) {
        int64_t x_limb = (int64_t)opaque((uint64_t)x[i]), y_limb = (int64_t)opaque((uint64_t)y[i]);

        x_sum += (int128)u * x_limb + (int128)v * y_limb + (int128)x_times * m[i];
        y_sum += (int128)q * x_limb + (int128)r * y_limb + (int128)y_times * m[i];
        if (i > 0) {
            x[i - 1] = (int64_t)((uint64_t)x_sum & DIVISION_LIMB);
            y[i - 1] = (int64_t)((uint64_t)y_sum & DIVISION_LIMB);
        }
        x_sum >>= DIVSTEPS;
        y_sum >>= DIVSTEPS;
    }
    x[n - 1] = (int64_t)x_sum;
    y[n - 1] = (int64_t)y_sum;
}

/* The multiple of m that makes a d + b e divisible by 2^DIVSTEPS. It includes adding m to a
 * negative d or e, which keeps the result in range. */
INLINE int64_t division_multiple(uint64_t a, uint64_t b, const struct division *s,
                                 const struct modulus *m)
{
    const size_t top = division_limbs(m) - 1;
    uint64_t lift = (a & mask_is_negative(s->d[top])) + (b & mask_is_negative(s->e[top]));
    uint64_t low = a * (uint64_t)s->d[0] + b * (uint64_t)s->e[0];

    return (int64_t)(lift - ((lift - low * m->inverse) & DIVISION_LIMB));
}

INLINE void division_apply(struct division *s, const struct divsteps_matrix *t,
                           const struct modulus *m)
{
    division_transform(s->f, s->g, t, 0, 0, s->m, division_limbs(m));
    division_transform(s->d, s->e, t, division_multiple(t->u, t->v, s, m),
                       division_multiple(t->q, t->r, s, m), s->m, division_limbs(m));
}

/* d = +-(d + m if d is negative) */
INLINE void division_lift(struct division *s, mask negate, size_t n)
{
    const mask negative = mask_is_negative(s->d[n - 1]);
    int64_t carry = 0;

    UNROLL
    for (size_t i = 0; i < n; i++) {
        carry +=
            (int64_t)((((uint64_t)s->d[i] + ((uint64_t)s->m[i] & negative)) ^ negate) - negate);
        s->d[i] = i + 1 < n ? (int64_t)((uint64_t)carry & DIVISION_LIMB) : carry;
        carry >>= DIVSTEPS;
    }
}

INLINE void division_finish(uint64_t *quotient, struct division *s, const struct modulus *m)
{
    const size_t n = division_limbs(m);

    division_lift(s, mask_is_negative(s->f[n - 1]), n);
    division_lift(s, 0, n);
    memset(quotient, 0, 8 * m->words);
    UNROLL
    for (size_t i = 0; i < n; i++)
        words_insert(quotient, DIVSTEPS * i, (uint64_t)s->d[i], m->words);
}

/* Runs one division, or two whose moduli have the same size, with their steps side by side. */
INLINE void division_run(struct division *s, const struct modulus *const *m, size_t count)
{
    struct divsteps steps[2] = {{.zeta = ~(uint64_t)0}, {.zeta = ~(uint64_t)0}};

    for (size_t round = division_rounds(m[0]); round > 0; round--) {
        for (size_t i = 0; i < count; i++) {
            steps[i].f = (uint64_t)s[i].f[0];
            steps[i].g = (uint64_t)s[i].g[0];
        }
        divsteps_run(steps, count);
        UNROLL
        for (size_t i = 0; i < count; i++)
            division_apply(&s[i], &steps[i].matrix, m[i]);
    }
}

/* r = a / b mod m, for b coprime to m or zero. */
INLINE void mod_divide(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modulus *m)
{
    struct division s;

    division_start(&s, a, b, m);
    division_run(&s, &m, 1);
    division_finish(r, &s, m);
}

#endif
