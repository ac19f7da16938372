/* The kernels of backends/vec16.h in plain C, as loops that a compiler can vectorise. */
#ifndef BACKENDS_PORTABLE_VEC16_H
#define BACKENDS_PORTABLE_VEC16_H

#include <stddef.h>
#include <stdint.h>

#include "base/attributes.h"

typedef struct {
    int16_t lane[16];
} vec16;

#define UNROLL_VEC16

/* A function's whole body: returns the vector whose lane i is the value, modulo 2^16. */
#define RETURN_LANES(value)                                                                        \
    vec16 result;                                                                                  \
    for (size_t i = 0; i < 16; i++)                                                                \
        result.lane[i] = (int16_t)(value);                                                         \
    return result

INLINE vec16 vec16_of(int16_t n)
{
    RETURN_LANES(n);
}

INLINE vec16 vec16_load(const int16_t lanes[16])
{
    RETURN_LANES(lanes[i]);
}

INLINE vec16 vec16_add(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i] + b.lane[i]);
}

INLINE vec16 vec16_sub(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i] - b.lane[i]);
}

INLINE vec16 vec16_sub_low(vec16 a, vec16 b)
{
    return vec16_sub(a, b);
}

INLINE vec16 vec16_mul_low(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i] * b.lane[i]);
}

INLINE vec16 vec16_mul_high(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i] * b.lane[i] >> 16);
}

INLINE vec16 vec16_and(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i] & b.lane[i]);
}

INLINE vec16 vec16_shift_right(vec16 a, int bits)
{
    RETURN_LANES(a.lane[i] >> bits);
}

INLINE vec16 vec16_swap_pairs(vec16 a)
{
    RETURN_LANES(a.lane[i ^ 1]);
}

INLINE void vec16_dot(vec16 *low, vec16 *high, const vec16 a[], const vec16 even[],
                      const vec16 odd[], size_t n)
{
    int32_t by_even[16] = {0}, by_odd[16] = {0};

    for (size_t j = 0; j < n; j++) {
        for (size_t i = 0; i < 16; i++) {
            by_even[i] += a[j].lane[i] * even[j].lane[i];
            by_odd[i] += a[j].lane[i] * odd[j].lane[i];
        }
    }
    for (size_t i = 0; i < 16; i += 2) {
        const int32_t first = by_even[i] + by_even[i + 1], second = by_odd[i] + by_odd[i + 1];

        low->lane[i] = (int16_t)first;
        low->lane[i + 1] = (int16_t)second;
        high->lane[i] = (int16_t)(first >> 16);
        high->lane[i + 1] = (int16_t)(second >> 16);
    }
}

OUTLINE void vec16_transpose(vec16 v[16])
{
    for (size_t i = 1; i < 16; i++) {
        for (size_t j = 0; j < i; j++) {
            const int16_t below = v[i].lane[j];

            v[i].lane[j] = v[j].lane[i];
            v[j].lane[i] = below;
        }
    }
}

INLINE vec16 vec16_unpack(const uint8_t *in, unsigned bits)
{
    vec16 result;

    UNROLL_ALWAYS
    for (unsigned i = 0; i < 16; i++) {
        const unsigned first = i * bits, last = first + bits - 1;

        result.lane[i] =
            (int16_t)((in[first / 8] | in[last / 8] << 8) >> first % 8 & ((1 << bits) - 1));
    }
    return result;
}

INLINE void vec16_pack(uint8_t *out, vec16 a, unsigned bits)
{
    uint32_t pending = 0;
    unsigned count = 0;

    UNROLL_ALWAYS
    for (size_t i = 0; i < 16; i++) {
        pending |= (uint32_t)a.lane[i] << count;
        count += bits;
        if (count >= 16) {
            *out++ = (uint8_t)pending;
            *out++ = (uint8_t)(pending >> 8);
            pending >>= 16;
            count -= 16;
        }
    }
}

INLINE size_t vec16_keep_below_vartime(int16_t out[16], vec16 a, int16_t bound)
{
    size_t count = 0;

    UNROLL_ALWAYS
    for (size_t i = 0; i < 16; i++) {
        out[count] = a.lane[i];
        count += a.lane[i] < bound;
    }
    return count;
}

#endif
