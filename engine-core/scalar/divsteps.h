/* Sixty division steps on the low words of f and g, after "Fast constant-time gcd computation and
 * modular inversion", with delta starting at 1/2. One step, for an odd f:
 *
 *     delta > 0 and g odd:   (delta, f, g) = (1 - delta, g, (g - f) / 2)
 *     otherwise:             (delta, f, g) = (1 + delta, f, (g + (g mod 2) f) / 2)
 *
 * Each step waits for the one before, so two independent divisions are interleaved. */
#ifndef SCALAR_DIVSTEPS_H
#define SCALAR_DIVSTEPS_H

#include <stddef.h>

#include "kernels/divstep.h"

enum { DIVSTEPS = 60, DIVSTEPS_PACKED = 20 };

/* 2^steps * (f, g) becomes (u f + v g, q f + r g). Entries are signed, as are all the words here.
 */
struct divsteps_matrix {
    uint64_t u, v, q, r;
};

struct divsteps {
    uint64_t f, g; /* the low DIVSTEPS bits */
    uint64_t zeta; /* -(delta + 1/2) */
    struct divsteps_matrix matrix;
};

/* A row of the matrix is packed in one word with its value: value + 2^21 * first + 2^42 * second.
 * The entries start scaled by 2^20, so halving the word halves all three exactly. They stay in
 * (-2^20, 2^20], and the value in [-2^19, 2^19]. */
INLINE uint64_t divsteps_pack(uint64_t value, unsigned identity_bit)
{
    return (uint64_t)((int64_t)(value << 44) >> 44) + ((uint64_t)1 << identity_bit);
}

INLINE void divsteps_unpack(uint64_t *first, uint64_t *second, uint64_t row)
{
    *second = (uint64_t)((int64_t)(row + ((uint64_t)1 << 41) - (1 << 20)) >> 42);
    *first = (uint64_t)((int64_t)(row - (*second << 42) + (1 << 20)) >> 21);
}

INLINE void divsteps_advance(struct divsteps *s, uint64_t f_row, uint64_t g_row)
{
    const struct divsteps_matrix before = s->matrix;
    const uint64_t f = s->f, g = s->g;
    uint64_t u, v, q, r;

    divsteps_unpack(&u, &v, f_row);
    divsteps_unpack(&q, &r, g_row);
    s->f = (u * f + v * g) >> DIVSTEPS_PACKED;
    s->g = (q * f + r * g) >> DIVSTEPS_PACKED;
    s->matrix = (struct divsteps_matrix){u * before.u + v * before.q, u * before.v + v * before.r,
                                         q * before.u + r * before.q, q * before.v + r * before.r};
}

/* Sets the matrix and updates zeta in each of one or two states. */
INLINE void divsteps_run(struct divsteps *s, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        s[i].matrix = (struct divsteps_matrix){1, 0, 0, 1};
    for (int done = 0; done < DIVSTEPS; done += DIVSTEPS_PACKED) {
        uint64_t f[2], g[2];

        UNROLL
        for (size_t i = 0; i < count; i++) {
            f[i] = divsteps_pack(s[i].f, 41);
            g[i] = divsteps_pack(s[i].g, 62);
        }
        for (int step = 0; step < DIVSTEPS_PACKED; step += 4) {
            UNROLL
            for (size_t i = 0; i < 4 * count; i++)
                divstep(&f[i % count], &g[i % count], &s[i % count].zeta);
        }
        UNROLL
        for (size_t i = 0; i < count; i++)
            divsteps_advance(&s[i], f[i], g[i]);
    }
}

#endif
