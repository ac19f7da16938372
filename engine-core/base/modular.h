/* Arithmetic modulo an odd m in plain C, constant-time in the operands. Operands are m->words long
 * and below m unless a function says otherwise, and outputs may alias inputs. With a constant
 * modulus the compiler specialises each function. R is 2^(64 words). */
#ifndef BASE_MODULAR_H
#define BASE_MODULAR_H

#include "base/words.h"

enum { MODULUS_WORDS_MAX = 9 };

struct modulus {
    size_t bits, words;
    uint64_t value[MODULUS_WORDS_MAX];
    uint64_t inverse;                      /* -1/m mod 2^64 */
    uint64_t r_squared[MODULUS_WORDS_MAX]; /* R^2 mod m */
};

/* r = a + carry * R mod m, for a value below 2m. */
INLINE void mod_reduce_once(uint64_t *r, const uint64_t *a, uint64_t carry, const struct modulus *m)
{
    uint64_t less[MODULUS_WORDS_MAX];
    uint64_t borrow = words_sub(less, a, m->value, m->words);

    words_select(r, mask_from_bit(borrow & ~carry), a, less, m->words);
}

INLINE void mod_add(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modulus *m)
{
    mod_reduce_once(r, r, words_add(r, a, b, m->words), m);
}

INLINE void mod_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, const struct modulus *m)
{
    words_add_if(r, r, m->value, mask_from_bit(words_sub(r, a, b, m->words)), m->words);
}

/* r = a * b / R mod m. One operand may be anything below R. */
INLINE void mod_montgomery(uint64_t *r, const uint64_t *a, const uint64_t *b,
                           const struct modulus *m)
{
    const size_t n = m->words;
    uint64_t t[2 * MODULUS_WORDS_MAX];

    words_mul(t, a, n, b, n);
    UNROLL
    for (size_t i = 0; i < n; i++)
        t[i] = words_add_product(t + i, m->value, t[i] * m->inverse, n);
    mod_reduce_once(r, t, words_add(t, t, t + n, n), m);
}

/* 0 < a < m, for any a. */
INLINE mask mod_is_unit(const uint64_t *a, const struct modulus *m)
{
    return ~words_is_zero(a, m->words) & words_less(a, m->value, m->words);
}

#endif
