/* Affine points of -x^2 + y^2 = 1 + d x^2 y^2, and their encoding in RFC 8032: y, with the low bit
 * of x above it. */
#ifndef EDWARDS_AFFINE_H
#define EDWARDS_AFFINE_H

#include "field/prime.h"

enum { EDWARDS_LEN = 8 * FE_WORDS };

struct affine {
    fe x, y;
};

/* (X/Z, Y/Z) */
struct projective {
    fe x, y, z;
};

/* An affine point as tables hold it, ready to be added. */
struct entry {
    fe y_minus_x, y_plus_x, xy_2d;
};

static const fe edwards_d = EDWARDS_D, edwards_2d = EDWARDS_2D, edwards_i = EDWARDS_I;

/* From the low FE_BITS bits of a little-endian string, which may be p or more. Returns the next
 * bit. */
INLINE uint64_t fe_from_le(fe *r, const uint8_t in[EDWARDS_LEN])
{
    const uint64_t top_unit = (uint64_t)1 << FE_BITS % 64;
    uint64_t words[FE_WORDS], low[FE_WORDS] = {0};

    words_from_le(words, in, FE_WORDS);
    memcpy(low, words, sizeof *low * (FE_BITS / 64));
    low[FE_BITS / 64] = words[FE_BITS / 64] & (top_unit - 1);
    mod_reduce_once(low, low, 0, &field_modulus);
    fe_from_words(r, low);
    return words_bits(words, FE_BITS, 1, FE_WORDS);
}

INLINE uint64_t fe_parity(const fe *a)
{
    uint64_t words[FE_WORDS];

    fe_to_words(words, a);
    return words[0] & 1;
}

/* r = a^((p - 5) / 8). The exponent's run of leading ones is built by repeatedly doubling its
 * length. */
OUTLINE void fe_root_power(fe *r, const fe *a)
{
    size_t bit = FE_BITS, ones = 1;
    fe before;

    while (bit > 3 && words_bits(field_modulus.value, bit - 1, 1, FE_WORDS))
        bit--;
    *r = *a;
    for (int i = 62 - __builtin_clzll(FE_BITS - bit); i >= 0; i--) {
        before = *r;
        for (size_t j = 0; j < ones; j++)
            fe_sqr(r, r);
        fe_mul(r, r, &before);
        ones = (FE_BITS - bit) >> i;
        if (ones % 2) {
            fe_sqr(r, r);
            fe_mul(r, r, a);
        }
    }
    while (bit-- > 3) {
        fe_sqr(r, r);
        if (words_bits(field_modulus.value, bit, 1, FE_WORDS))
            fe_mul(r, r, a);
    }
}

/* As lenient as OpenSSL: y may be p or more, and the sign of x = 0 may be set. */
OUTLINE fastec_status affine_decode_vartime(struct affine *p, const uint8_t in[EDWARDS_LEN])
{
    const uint64_t sign = fe_from_le(&p->y, in);
    fe u, v, t;

    /* x^2 = u / v, whose root is u (uv)^((p - 5) / 8), or i times that. */
    fe_sqr(&t, &p->y);
    fe_sub(&u, &t, &fe_one);
    fe_mul(&v, &t, &edwards_d);
    fe_add(&v, &v, &fe_one);
    fe_mul(&t, &u, &v);
    fe_root_power(&p->x, &t);
    fe_mul(&p->x, &p->x, &u);

    fe_sqr(&t, &p->x);
    fe_mul(&t, &t, &v);
    if (!fe_equal(&t, &u)) {
        fe_add(&t, &t, &u);
        if (!fe_is_zero(&t))
            return FASTEC_NOT_ON_CURVE;
        fe_mul(&p->x, &p->x, &edwards_i);
    }
    fe_negate_if(&p->x, mask_from_bit(fe_parity(&p->x) ^ sign));
    return FASTEC_OK;
}

OUTLINE fastec_status projective_encode(uint8_t out[EDWARDS_LEN], const struct projective *p)
{
    uint64_t words[FE_WORDS];
    fe inverse, t;

    if (check_denominator(&p->z) != FASTEC_OK)
        return FASTEC_FAULT;
    fe_divide(&inverse, &fe_one, &p->z);
    fe_mul(&t, &p->y, &inverse);
    fe_to_words(words, &t);
    fe_mul(&t, &p->x, &inverse);
    words_insert(words, FE_BITS, fe_parity(&t), FE_WORDS);
    words_to_le(out, words, FE_WORDS);
    return FASTEC_OK;
}

/* r = +-row[column], by a masked scan. No entry has xy = 0, so its negative is below p too. */
INLINE void entry_fetch(struct entry *r, const uint64_t *row, size_t columns, uint64_t column,
                        mask negative)
{
    enum { WORDS = sizeof *r / sizeof *row };
    fe negated;

    scan((uint64_t *)r, WORDS, row, WORDS, columns, column);
    fe_swap_if(&r->y_minus_x, &r->y_plus_x, negative);
    words_sub(negated.w, field_modulus.value, r->xy_2d.w, FE_WORDS);
    fe_select(&r->xy_2d, negative, &negated, &r->xy_2d);
}

#endif
