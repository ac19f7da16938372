/* The fixed-base radix and comb methods (Algorithms 2 and 3 of "Efficient fixed base exponentiation
 * and scalar multiplication based on a multiplicative splitting exponent recoding"), on the same
 * residues as the splitting tables. With the same masked scan they are constant-time too.
 *
 * Digits are unsigned: where an inverse is not free, a sign would not shorten a row. */
#ifndef BASELINES_DSA_BASELINES_H
#define BASELINES_DSA_BASELINES_H

#include "modp/subgroup.h"

struct baseline {
    const struct subgroup *group;
    unsigned width;    /* the bits of a digit */
    uint64_t *entries; /* residues */
};

static inline size_t baseline_digits(const struct baseline *b)
{
    return (b->group->q.bits + b->width - 1) / b->width;
}

static inline uint64_t *baseline_entry(const struct baseline *b, size_t index)
{
    return b->entries + index * b->group->p.words;
}

/* Entry `index` of those from `first`. It is in `scratch` if it is scanned. */
static inline const uint64_t *baseline_read(uint64_t *scratch, const struct baseline *b,
                                            size_t first, size_t count, uint64_t index,
                                            bool scanned)
{
    if (!scanned)
        return baseline_entry(b, first + index);
    modp_scan(scratch, baseline_entry(b, first), count, index, &b->group->p);
    return scratch;
}

/* Row i holds g^(d * 2^(width i)) for each digit d. The last is as short as its digit allows. */
static inline size_t radix_columns(const struct baseline *b, size_t row)
{
    const size_t left = b->group->q.bits - row * b->width;

    return (size_t)1 << (left < b->width ? left : b->width);
}

static inline size_t radix_size(const struct baseline *b)
{
    const size_t last = baseline_digits(b) - 1;

    return 8 * b->group->p.words * ((last << b->width) + radix_columns(b, last));
}

OUTLINE void radix_build(const struct baseline *b)
{
    const struct modp *m = &b->group->p;
    uint64_t base[MODP_WORDS_MAX];

    modp_copy(base, b->group->g, m);
    for (size_t row = 0; row < baseline_digits(b); row++) {
        uint64_t *entry = baseline_entry(b, row << b->width);

        modp_set_word(entry, 1, m);
        for (size_t d = 1; d < radix_columns(b, row); d++, entry += m->words)
            modp_multiply(entry + m->words, entry, base, m);
        modp_multiply(base, entry, base, m);
    }
}

OUTLINE void radix_power(uint64_t *r, const struct baseline *b, const uint64_t *k, bool scanned)
{
    const struct modp *m = &b->group->p;
    uint64_t scratch[MODP_WORDS_MAX];

    for (size_t row = 0; row < baseline_digits(b); row++) {
        const uint64_t digit = words_bits(k, row * b->width, b->width, b->group->q.words);
        const uint64_t *factor =
            baseline_read(scratch, b, row << b->width, radix_columns(b, row), digit, scanned);

        if (row > 0)
            modp_multiply(r, r, factor, m);
        else
            modp_copy(r, factor, m);
    }
}

/* The comb has `width` teeth, baseline_digits() bits apart, and an entry for each set of teeth. */
static inline size_t comb_size(const struct baseline *b)
{
    return 8 * b->group->p.words << b->width;
}

OUTLINE void comb_build(const struct baseline *b)
{
    const struct modp *m = &b->group->p;
    uint64_t tooth[MODP_WORDS_MAX];

    modp_set_word(b->entries, 1, m);
    modp_copy(tooth, b->group->g, m);
    for (size_t filled = 1; filled < (size_t)1 << b->width; filled *= 2) {
        for (size_t i = 0; i < filled; i++)
            modp_multiply(baseline_entry(b, filled + i), baseline_entry(b, i), tooth, m);
        for (size_t i = 0; i < baseline_digits(b); i++)
            modp_square(tooth, tooth, m);
    }
}

OUTLINE void comb_power(uint64_t *r, const struct baseline *b, const uint64_t *k, bool scanned)
{
    const struct modp *m = &b->group->p;
    const size_t spacing = baseline_digits(b);
    uint64_t scratch[MODP_WORDS_MAX];

    for (size_t done = 0; done < spacing; done++) {
        uint64_t teeth = 0;

        for (size_t i = 0; i < b->width; i++)
            teeth |= words_bits(k, (i + 1) * spacing - 1 - done, 1, b->group->q.words) << i;

        const uint64_t *factor =
            baseline_read(scratch, b, 0, (size_t)1 << b->width, teeth, scanned);

        if (done > 0) {
            modp_square(r, r, m);
            modp_multiply(r, r, factor, m);
        } else {
            modp_copy(r, factor, m);
        }
    }
}

#endif
