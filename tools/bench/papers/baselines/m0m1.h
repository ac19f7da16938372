/* Multiplicative splitting in a radix R = m0 * m1: Algorithms 5 and 6 of "Efficient fixed base
 * exponentiation and scalar multiplication based on a multiplicative splitting exponent recoding".
 *
 * It branches on the digits and indexes by them, so it suits public exponents only.
 *
 * Column j stands for the e[j] in [1, R) that is j modulo m0 and 1 modulo m1. A digit d with
 * f = d mod m1 is then f * e[d / f mod m0] modulo R or, where f is zero, e[d + 1 mod m0] - 1. */
#ifndef BASELINES_M0M1_H
#define BASELINES_M0M1_H

#include "modp/subgroup.h"

enum { M0M1_M0_MAX = 1024, M0M1_M1_MAX = 16, M0M1_ROWS_MAX = 256 };

struct m0m1 {
    uint64_t m0, m1; /* m0 is a prime, and 1 < m1 < m0 */
    size_t rows;
    uint64_t values[M0M1_M0_MAX];   /* e[j] */
    uint64_t inverses[M0M1_M1_MAX]; /* modulo m0 */
    const struct subgroup *group;
    /* Row i holds g^(-R^i), then each g^(e[j] R^i). The row after the last holds only the first. */
    uint64_t *entries;
};

struct m0m1_digit {
    uint64_t column, multiplier;
};

struct m0m1_recoding {
    struct m0m1_digit digits[M0M1_ROWS_MAX];
    uint64_t borrow; /* the last digit is its negative; below m1 */
};

struct m0m1_product {
    uint64_t residue[MODP_WORDS_MAX];
    bool used;
};

/* Prepares for exponents below 2^bits, all but the entries. Returns their size in bytes. */
OUTLINE size_t m0m1_init(struct m0m1 *s, uint64_t m0, uint64_t m1, size_t bits,
                         const struct subgroup *group)
{
    uint64_t rest[MODULUS_WORDS_MAX] = {0};

    *s = (struct m0m1){.m0 = m0, .m1 = m1, .group = group};
    for (uint64_t e = 1; e < m0 * m1; e += m1)
        s->values[e % m0] = e;
    for (uint64_t f = 1; f < m1; f++)
        while (f * s->inverses[f] % m0 != 1)
            s->inverses[f]++;
    for (rest[bits / 64] = (uint64_t)1 << bits % 64; !mpn_zero_p(rest, MODULUS_WORDS_MAX);
         s->rows++)
        mpn_divrem_1(rest, 0, rest, MODULUS_WORDS_MAX, m0 * m1);
    return 8 * group->p.words * ((m0 + 1) * s->rows + 1);
}

static inline uint64_t *m0m1_inverse_entry(const struct m0m1 *s, size_t row)
{
    return s->entries + row * (s->m0 + 1) * s->group->p.words;
}

static inline uint64_t *m0m1_entry(const struct m0m1 *s, size_t row, size_t column)
{
    return m0m1_inverse_entry(s, row) + (column + 1) * s->group->p.words;
}

OUTLINE void m0m1_build(struct m0m1 *s, uint64_t *entries)
{
    const struct modp *m = &s->group->p;
    const uint64_t radix = s->m0 * s->m1;
    uint64_t base[MODP_WORDS_MAX];
    struct modp_power_scratch scratch;

    s->entries = entries;
    modp_copy(base, s->group->g, m);
    modp_copy(m0m1_inverse_entry(s, 0), s->group->g_inverse, m);
    for (size_t row = 0; row < s->rows; row++) {
        uint64_t step[MODP_WORDS_MAX], *entry = m0m1_entry(s, row, 1);

        modp_power(step, base, &s->m1, 16, m, &scratch);
        modp_copy(entry, base, m);
        for (uint64_t e = 1 + s->m1; e < radix; e += s->m1) {
            modp_multiply(m0m1_entry(s, row, e % s->m0), entry, step, m);
            entry = m0m1_entry(s, row, e % s->m0);
        }
        modp_power(base, base, &radix, 16, m, &scratch);
        modp_power(m0m1_inverse_entry(s, row + 1), m0m1_inverse_entry(s, row), &radix, 16, m,
                   &scratch);
    }
}

/* Algorithm 5. The exponent has MODULUS_WORDS_MAX words. */
OUTLINE void m0m1_recode_vartime(struct m0m1_recoding *out, const struct m0m1 *s,
                                 const uint64_t *exponent)
{
    const uint64_t radix = s->m0 * s->m1;
    uint64_t rest[MODULUS_WORDS_MAX];
    mp_size_t words = MODULUS_WORDS_MAX;

    memcpy(rest, exponent, sizeof rest);
    out->borrow = 0;
    for (size_t row = 0; row < s->rows; row++) {
        while (words > 1 && rest[words - 1] == 0)
            words--;

        const uint64_t plain = mpn_divrem_1(rest, 0, rest, words, radix);
        const uint64_t digit = (plain + radix - out->borrow) % radix, f = digit % s->m1;
        const uint64_t column = (f == 0 ? digit + 1 : digit * s->inverses[f]) % s->m0;

        out->digits[row] = (struct m0m1_digit){column, f};
        out->borrow = (plain < out->borrow) + f * s->values[column] / radix;
    }
}

static inline void m0m1_include_vartime(struct m0m1_product *product, const uint64_t *factor,
                                        const struct modp *m)
{
    if (product->used)
        modp_multiply(product->residue, product->residue, factor, m);
    else
        modp_copy(product->residue, factor, m);
    product->used = true;
}

/* Steps 2 to 15 of Algorithm 6: y[f] gathers the entries whose multiplier is f. */
OUTLINE void m0m1_gather_vartime(struct m0m1_product *y, const struct m0m1 *s,
                                 const uint64_t *exponent)
{
    const struct modp *m = &s->group->p;
    struct m0m1_recoding recoding;

    m0m1_recode_vartime(&recoding, s, exponent);
    for (size_t f = 0; f < M0M1_M1_MAX; f++)
        y[f].used = false;
    for (size_t row = 0; row < s->rows; row++) {
        const struct m0m1_digit digit = recoding.digits[row];

        m0m1_include_vartime(&y[digit.multiplier], m0m1_entry(s, row, digit.column), m);
        if (digit.multiplier == 0)
            m0m1_include_vartime(&y[0], m0m1_inverse_entry(s, row), m);
    }
    if (recoding.borrow != 0)
        m0m1_include_vartime(&y[recoding.borrow], m0m1_inverse_entry(s, s->rows), m);
}

/* Algorithm 6: the residue r = g^exponent = y[0] * product(y[f]^f). */
OUTLINE void m0m1_power_vartime(uint64_t *r, const struct m0m1 *s, const uint64_t *exponent)
{
    const struct modp *m = &s->group->p;
    struct m0m1_product y[M0M1_M1_MAX], x = {.used = false};

    m0m1_gather_vartime(y, s, exponent);
    for (size_t bit = M0M1_M1_MAX / 2; bit > 0; bit >>= 1) {
        if (x.used)
            modp_square(x.residue, x.residue, m);
        for (size_t f = 1; f < s->m1; f++)
            if ((f & bit) && y[f].used)
                m0m1_include_vartime(&x, y[f].residue, m);
    }
    if (y[0].used)
        m0m1_include_vartime(&x, y[0].residue, m);
    modp_copy(r, x.residue, m);
}

#endif
