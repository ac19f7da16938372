/* Residues modulo an odd p of any length, constant-time in the operands.
 *
 * A residue is m->words words, a multiple of four. It holds x * R mod p, where R = 2^(64 words),
 * and is kept below R but not below p. Outputs may alias inputs. */
#ifndef MODP_MONTGOMERY_H
#define MODP_MONTGOMERY_H

#include "modp/natural.h"

enum { MODP_WORDS_MAX = NATURAL_WORDS_MAX };

struct modp {
    size_t limbs; /* the words of p, and of the integers that enter and leave */
    size_t words;
    uint64_t inverse; /* -1/p mod 2^64 */
    uint64_t p[MODP_WORDS_MAX], r_squared[MODP_WORDS_MAX];
};

static inline size_t modp_words(size_t bits)
{
    return (bits + 255) / 256 * 4;
}

OUTLINE void modp_init_vartime(struct modp *m, const uint64_t *p, size_t bits)
{
    memset(m, 0, sizeof *m);
    m->limbs = (bits + 63) / 64;
    m->words = modp_words(bits);
    m->inverse = natural_negated_inverse(p[0]);
    memcpy(m->p, p, 8 * m->limbs);
    natural_power_of_two(m->r_squared, 128 * m->words, p, m->limbs);
}

/* r = t / R mod p, for a t of twice the words, which is destroyed. Each row's carry is kept in the
 * word that the row has cleared. */
OUTLINE void modp_reduce(uint64_t *r, uint64_t *t, const struct modp *m)
{
    const mp_size_t n = (mp_size_t)m->words;

    for (mp_size_t i = 0; i < n; i++)
        t[i] = mpn_addmul_1(t + i, m->p, n, t[i] * m->inverse);
    mpn_cnd_sub_n(mpn_add_n(r, t + n, t, n), r, r, m->p, n);
}

OUTLINE void modp_multiply(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modp *m)
{
    uint64_t t[2 * MODP_WORDS_MAX];

    natural_multiply(t, a, b, m->words);
    modp_reduce(r, t, m);
}

OUTLINE void modp_square(uint64_t *r, const uint64_t *a, const struct modp *m)
{
    uint64_t t[2 * MODP_WORDS_MAX];

    natural_square(t, a, m->words);
    modp_reduce(r, t, m);
}

/* The residue of an integer below p. */
OUTLINE void modp_import(uint64_t *r, const uint64_t *integer, const struct modp *m)
{
    memmove(r, integer, 8 * m->limbs);
    memset(r + m->limbs, 0, 8 * (m->words - m->limbs));
    modp_multiply(r, r, m->r_squared, m);
}

/* The integer in [1, p) that a non-zero residue stands for. Zero gives 0 or p. */
OUTLINE void modp_export(uint64_t *integer, const uint64_t *a, const struct modp *m)
{
    uint64_t t[2 * MODP_WORDS_MAX];

    memcpy(t, a, 8 * m->words);
    memset(t + m->words, 0, 8 * m->words);
    modp_reduce(t + m->words, t, m);
    memcpy(integer, t + m->words, 8 * m->limbs);
}

#endif
