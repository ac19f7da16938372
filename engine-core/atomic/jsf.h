/* The joint sparse form of two scalars ("Low-weight binary representations for pairs of integers"),
 * in constant time. Of any three consecutive columns, one is zero. */
#ifndef ATOMIC_JSF_H
#define ATOMIC_JSF_H

#include "base/words.h"

/* A column (u0, u1) is four bits: |3 u0 + u1|, and JSF_NEGATIVE if that sum is negative. */
enum { JSF_SIZE = 7, JSF_NEGATIVE = 8, JSF_BITS_MAX = 260, JSF_WORDS = JSF_BITS_MAX / 16 + 1 };

/* A queue with the most significant column at its head, in the low bits of word 0. */
struct jsf {
    uint64_t words[JSF_WORDS];
};

/* The digit, -1, 0 or 1, of one scalar. `own` and `other` are what is left of the two scalars,
 * modulo 8. */
INLINE uint64_t jsf_digit(uint64_t own, uint64_t other)
{
    uint64_t reverse = (own >> 1 ^ own >> 2) & other >> 1 & ~other; /* own = +-3, other = 2 mod 4 */

    return mask_from_bit(own & 1) & (mask_from_bit((own >> 1 ^ reverse) & 1) | 1);
}

/* The bits + 1 columns of the low and the high half of k < 2^(2 bits), which has `words` words. */
INLINE void jsf_recode(struct jsf *out, const uint64_t *k, size_t words, size_t bits)
{
    uint64_t carry[2] = {0, 0};

    *out = (struct jsf){{0}};
    for (size_t i = 0; i <= bits; i++) {
        const unsigned ahead = bits - i < 3 ? (unsigned)(bits - i) : 3;
        uint64_t rest[2], digit[2];

        for (size_t j = 0; j < 2; j++)
            rest[j] = words_bits(k, j * bits + i, ahead, words) + carry[j];
        for (size_t j = 0; j < 2; j++) {
            digit[j] = jsf_digit(rest[j], rest[1 - j]);
            carry[j] = (((rest[j] - carry[j]) & 1) + carry[j] - digit[j]) >> 1;
        }

        uint64_t sum = 3 * digit[0] + digit[1];
        mask negative = mask_is_negative((int64_t)sum);

        words_insert(out->words, 4 * (bits - i),
                     ((sum ^ negative) - negative) | (negative & JSF_NEGATIVE), JSF_WORDS);
    }
}

INLINE uint64_t jsf_head(const struct jsf *queue)
{
    return queue->words[0] & 15;
}

/* Drops the head of a queue that was made for `bits`. */
INLINE void jsf_pop_if(struct jsf *queue, mask when, size_t bits)
{
    const size_t words = bits / 16 + 1;

    for (size_t i = 0; i < words; i++) {
        uint64_t above = i + 1 < words ? queue->words[i + 1] : 0;

        queue->words[i] = mask_select(when, queue->words[i] >> 4 | above << 60, queue->words[i]);
    }
}

#endif
