/* Masks: words of all zeros or all ones that take the place of a branch on a secret. */
#ifndef BASE_MASK_H
#define BASE_MASK_H

#include <stdint.h>

typedef uint64_t mask;

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
static inline uint64_t opaque(uint64_t value)
{
    __asm__("" : "+r"(value));
    return value;
}

/* bit is 0 or 1. */
static inline mask mask_from_bit(uint64_t bit)
{
    return opaque(-bit);
}

static inline mask mask_is_negative(int64_t value)
{
    return mask_from_bit((uint64_t)value >> 63);
}

static inline mask mask_is_zero(uint64_t value)
{
    return mask_is_negative((int64_t)(~value & (value - 1)));
}

static inline mask mask_equal(uint64_t a, uint64_t b)
{
    return mask_is_zero(a ^ b);
}

/* when ? a : b */
static inline uint64_t mask_select(mask when, uint64_t a, uint64_t b)
{
    return b ^ (when & (a ^ b));
}

#endif
