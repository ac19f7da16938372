/* Masked copies of residues, and exponentiation of any base. */
#ifndef MODP_RESIDUE_H
#define MODP_RESIDUE_H

#include "backends/scan.h"
#include "modp/montgomery.h"

enum { MODP_WINDOW = 3 };

static inline void modp_copy(uint64_t *r, const uint64_t *a, const struct modp *m)
{
    memmove(r, a, 8 * m->words);
}

/* r = when ? a : r */
static inline void modp_copy_if(uint64_t *r, mask when, const uint64_t *a, const struct modp *m)
{
    for (size_t at = 0, words = m->words; at < words; at += 4)
        copy_if(r + at, when, a + at, 4);
}

/* Copies one of `count` adjacent residues, reading them all, in strips that fit the registers. */
OUTLINE void modp_scan(uint64_t *r, const uint64_t *residues, size_t count, uint64_t index,
                       const struct modp *m)
{
    const size_t words = m->words;
    size_t at = 0;

    for (; at + 32 <= words; at += 32)
        scan(r + at, 32, residues + at, words, count, index);
    for (; at + 16 <= words; at += 16)
        scan(r + at, 16, residues + at, words, count, index);
    for (; at < words; at += 4)
        scan(r + at, 4, residues + at, words, count, index);
}

OUTLINE void modp_set_word(uint64_t *r, uint64_t word, const struct modp *m)
{
    memset(r, 0, 8 * m->words);
    r[0] = word;
    modp_import(r, r, m);
}

/* Whether a residue stands for the given integer of [1, p). */
OUTLINE bool modp_is_vartime(const uint64_t *a, const uint64_t *integer, const struct modp *m)
{
    uint64_t value[NATURAL_WORDS_MAX];

    modp_export(value, a, m);
    return memcmp(value, integer, 8 * m->limbs) == 0;
}

/* The temporaries of modp_power(), which are too large for a small stack. */
struct modp_power_scratch {
    uint64_t powers[MODP_WORDS_MAX << MODP_WINDOW], factor[MODP_WORDS_MAX];
};

/* r = base^exponent, for an exponent below 2^bits, in constant time by fixed windows. */
OUTLINE void modp_power(uint64_t *r, const uint64_t *base, const uint64_t *exponent, size_t bits,
                        const struct modp *m, struct modp_power_scratch *scratch)
{
    uint64_t *powers = scratch->powers, *factor = scratch->factor;

    modp_set_word(powers, 1, m);
    for (size_t i = 1; i < 1 << MODP_WINDOW; i++)
        modp_multiply(powers + i * m->words, powers + (i - 1) * m->words, base, m);

    modp_copy(r, powers, m);
    for (size_t window = SIZE_OVER(bits + MODP_WINDOW - 1, MODP_WINDOW); window-- > 0;) {
        uint64_t digit = words_bits(exponent, MODP_WINDOW * window, MODP_WINDOW, (bits + 63) / 64);

        for (int i = 0; i < MODP_WINDOW; i++)
            modp_square(r, r, m);
        modp_scan(factor, powers, 1 << MODP_WINDOW, digit, m);
        modp_multiply(r, r, factor, m);
    }
}

#endif
