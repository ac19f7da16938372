/* Stands in for lattice/modq.h and the kernels under it. Each lane is an interval that holds every
 * value that the lane can have. The program ends if one may break a contract. */
#ifndef LATTICE_MODQ_H
#define LATTICE_MODQ_H

#include <stdio.h>
#include <stdlib.h>

#include "../../lattice/bounds.h"
#include "base/attributes.h"

#define UNROLL_VEC16

struct interval {
    int64_t least, most;
};

typedef struct {
    struct interval lane[16];
} vec16;

static int64_t largest_lane;

OUTLINE struct interval within(struct interval a, int64_t least, int64_t most, const char *function)
{
    if (a.least < least || a.most > most) {
        printf("%s may get [%lld, %lld]\n", function, (long long)a.least, (long long)a.most);
        exit(EXIT_FAILURE);
    }
    return a;
}

static inline int size_of(struct interval a)
{
    return (int)(a.most > -a.least ? a.most : -a.least);
}

/* A function's whole body: returns the vector whose lane i has these ends, which must fit. */
#define RETURN_LANES(...)                                                                          \
    vec16 r;                                                                                       \
    for (size_t i = 0; i < 16; i++) {                                                              \
        r.lane[i] = within((struct interval){__VA_ARGS__}, INT16_MIN, INT16_MAX, __func__);        \
        largest_lane = size_of(r.lane[i]) > largest_lane ? size_of(r.lane[i]) : largest_lane;      \
    }                                                                                              \
    return r

#define REQUIRE_LANES(a, least, most)                                                              \
    for (size_t i = 0; i < 16; i++)                                                                \
    within((a).lane[i], least, most, __func__)

OUTLINE vec16 vec16_from(int least, int most)
{
    RETURN_LANES(least, most);
}

OUTLINE vec16 vec16_of(int16_t n)
{
    return vec16_from(n, n);
}

OUTLINE vec16 vec16_load(const int16_t lanes[16])
{
    RETURN_LANES(lanes[i], lanes[i]);
}

OUTLINE vec16 vec16_add(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i].least + b.lane[i].least, a.lane[i].most + b.lane[i].most);
}

OUTLINE vec16 vec16_sub(vec16 a, vec16 b)
{
    RETURN_LANES(a.lane[i].least - b.lane[i].most, a.lane[i].most - b.lane[i].least);
}

OUTLINE vec16 vec16_swap_pairs(vec16 a)
{
    RETURN_LANES(a.lane[i ^ 1].least, a.lane[i ^ 1].most);
}

OUTLINE void vec16_transpose(vec16 v[16])
{
    vec16 before[16];

    for (size_t i = 0; i < 16; i++)
        before[i] = v[i];
    for (size_t i = 0; i < 256; i++)
        v[i / 16].lane[i % 16] = before[i % 16].lane[i / 16];
}

OUTLINE void vec16_dot(vec16 *low, vec16 *high, const vec16 a[], const vec16 even[],
                       const vec16 odd[], size_t n)
{
    *low = *high = vec16_of(0); /* any lower half will do for modq_reduce_wide() */
    for (size_t i = 0; i < 16; i++) {
        const vec16 *b = i % 2 == 0 ? even : odd;
        int64_t size = 0;

        for (size_t j = 0; j < n; j++)
            for (size_t k = i & ~1U; k <= (i | 1); k++)
                size += (int64_t)size_of(a[j].lane[k]) * size_of(b[j].lane[k]);
        within((struct interval){-size, size}, INT32_MIN, INT32_MAX, __func__);
        high->lane[i] = (struct interval){-size >> 16, size >> 16};
    }
}

OUTLINE vec16 vec16_unpack(const uint8_t *in, unsigned bits)
{
    (void)in;
    return vec16_from(0, (1 << bits) - 1);
}

OUTLINE void vec16_pack(const uint8_t *out, vec16 a, unsigned bits)
{
    (void)out;
    REQUIRE_LANES(a, 0, (1 << bits) - 1);
}

OUTLINE vec16 modq_reduce_wide(vec16 low, vec16 high)
{
    (void)low;
    return vec16_add(high, vec16_from(-REDUCTION_MAX, REDUCTION_MAX));
}

OUTLINE vec16 modq_mul(vec16 a, vec16 b)
{
    REQUIRE_LANES(b, 1 - Q, Q - 1);
    RETURN_LANES(-product_max(size_of(a.lane[i]), size_of(b.lane[i])),
                 product_max(size_of(a.lane[i]), size_of(b.lane[i])));
}

OUTLINE vec16 modq_reduce(vec16 a)
{
    return modq_mul(a, vec16_of(R_MOD_Q));
}

OUTLINE vec16 modq_canonical(vec16 a)
{
    REQUIRE_LANES(a, 1 - Q, Q - 1);
    return vec16_from(0, Q - 1);
}

OUTLINE vec16 modq_compress(vec16 a, unsigned bits)
{
    REQUIRE_LANES(a, 1 - Q, Q - 1);
    return vec16_from(0, (1 << bits) - 1);
}

OUTLINE vec16 modq_decompress(vec16 a, unsigned bits)
{
    REQUIRE_LANES(a, 0, (1 << bits) - 1);
    return vec16_from(0, Q - 1);
}

OUTLINE vec16 modq_binomial(vec16 bits)
{
    REQUIRE_LANES(bits, 0, 15);
    return vec16_from(-2, 2);
}

#endif
