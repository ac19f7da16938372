/* k G from a width-w NAF that is cut into windows of w digits: Algorithm 4 of "Efficient fixed base
 * exponentiation and scalar multiplication based on a multiplicative splitting exponent recoding".
 *
 * A window has at most one digit a, at some place j. Every e-th window has a row of the a 2^j G. */
#ifndef BASELINES_FIXED_NAF_H
#define BASELINES_FIXED_NAF_H

#include <stdlib.h>

#include "baselines/multiples.h"
#include "scalar/naf_vartime.h"

struct fixed_naf {
    size_t w, e, rows, count;
    const uint64_t *entries;
};

static void fixed_naf_multiple(mpz_t k, const void *table, size_t index)
{
    const struct fixed_naf *t = table;
    const size_t odd = (size_t)1 << (t->w - 2), place = index / odd;

    mpz_set_ui(k, 2 * (index % odd) + 1);
    mpz_mul_2exp(k, k, place / t->w * t->e * t->w + place % t->w);
}

OUTLINE const struct fixed_naf *fixed_naf_new(size_t w, size_t e)
{
    struct fixed_naf *t = allocate(sizeof *t);
    const size_t rows = FE_BITS / (e * w) + 1;

    *t = (struct fixed_naf){w, e, rows, rows * w << (w - 2), NULL};
    t->entries = multiples_new(t->count, fixed_naf_multiple, t);
    return t;
}

/* r = k G, for k in [1, n). */
OUTLINE void fixed_naf_multiply_vartime(struct xyzz *r, const struct fixed_naf *t,
                                        const uint64_t *k)
{
    int16_t digits[FE_BITS + 1];
    const size_t count = naf_recode_vartime(digits, k, FE_BITS, (unsigned)t->w, 0);
    struct running total = {r, false};

    require(t->w >= 2, "a NAF is too narrow");
    for (size_t window = t->e; window-- > 0;) {
        for (size_t j = 0; j < t->w; j++)
            running_double_vartime(&total);
        for (size_t row = 0; row < t->rows; row++) {
            const size_t start = (row * t->e + window) * t->w;
            size_t place = 0;
            int digit = 0;

            /* Without a branch, since the place is at random. */
            for (size_t j = 0; j < t->w && start + j < count; j++) {
                digit += digits[start + j];
                place += j * (size_t)(digits[start + j] & 1);
            }
            if (digit != 0)
                running_add_vartime(&total, t->entries,
                                    ((row * t->w + place) << (t->w - 2)) + (size_t)abs(digit) / 2,
                                    digit < 0);
        }
    }
}

#endif
