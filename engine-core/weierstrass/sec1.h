/* The point encodings of "SEC 1: Elliptic Curve Cryptography", and the hybrid form of X9.62. */
#ifndef WEIERSTRASS_SEC1_H
#define WEIERSTRASS_SEC1_H

#include "weierstrass/affine.h"

enum { SEC1_COMPRESSED = 2, SEC1_UNCOMPRESSED = 4, SEC1_HYBRID = 6 };

/* r = a^(floor(p / 4) + 1). The generator of the constants requires p = 3 mod 4, so this is a
 * square root of a if there is one. */
static void sec1_root(fe *r, const fe *a)
{
    fe powers[16] = {FE_ONE};

    for (size_t i = 1; i < 16; i++)
        fe_mul(&powers[i], &powers[i - 1], a);
    *r = fe_one;
    for (size_t i = (FE_BITS + 1) / 4; i-- > 0;) {
        for (int j = 0; j < 4; j++)
            fe_sqr(r, r);
        fe_mul(r, r, &powers[words_bits(field_modulus.value, 2 + 4 * i, 4, FE_WORDS)]);
    }
    fe_mul(r, r, a);
}

static fastec_status sec1_decompress_vartime(struct affine *p, const uint8_t *x, unsigned parity)
{
    fe square, check;
    uint64_t y[FE_WORDS];

    if (!fe_from_bytes(&p->x, x))
        return FASTEC_NOT_CANONICAL;
    curve_polynomial(&square, &p->x);
    sec1_root(&p->y, &square);
    fe_sqr(&check, &p->y);
    if (!fe_equal(&check, &square))
        return FASTEC_NOT_ON_CURVE;
    fe_to_words(y, &p->y);
    fe_negate_if(&p->y, mask_from_bit((y[0] ^ parity) & 1));
    return FASTEC_OK;
}

OUTLINE fastec_status sec1_decode_vartime(struct affine *p, const uint8_t *in, size_t len)
{
    if (len != 1 + FE_LEN && len != 1 + 2 * FE_LEN)
        return FASTEC_WRONG_LENGTH;

    const unsigned form = in[0] & ~1U, parity = in[0] & 1;

    if (len == 1 + FE_LEN)
        return form == SEC1_COMPRESSED ? sec1_decompress_vartime(p, in + 1, parity)
                                       : FASTEC_NOT_CANONICAL;
    if (in[0] == SEC1_UNCOMPRESSED || (form == SEC1_HYBRID && parity == (in[len - 1] & 1U)))
        return affine_from_bytes_vartime(p, in + 1);
    return FASTEC_NOT_CANONICAL;
}

#endif
