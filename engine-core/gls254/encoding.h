/* Points as 32 bytes: x, with the low bit of lambda in its spare top bit. */
#ifndef GLS254_ENCODING_H
#define GLS254_ENCODING_H

#include "base/bytes.h"
#include "constants.h"
#include "fastec/status.h"
#include "gls254/point.h"

enum { GLS254_LEN = 32 };

/* Writes an element with `top_bit` above it. */
INLINE void encode_element(uint8_t out[GLS254_LEN], fe x, uint64_t top_bit)
{
    uint64_t words[4];

    fe_to_words(words, x);
    words[3] |= top_bit << 63;
    words_to_le(out, words, 4);
}

/* The low bit of lambda's c0, which tells a point from its negative. */
INLINE uint64_t affine_sign(affine p)
{
    return fe_traces(pair_right(p.xl))[0];
}

INLINE void affine_encode(uint8_t out[GLS254_LEN], affine p)
{
    encode_element(out, pair_left(p.xl), affine_sign(p));
}

/* Accepts exactly the encodings of the points of order r. They are the doubles of other points,
 * which are those whose x has the trace of u. */
OUTLINE fastec_status affine_decode_vartime(affine *r, const uint8_t in[GLS254_LEN])
{
    uint64_t words[4];

    words_from_le(words, in, 4);

    const uint64_t sign = words[3] >> 63;

    words[3] ^= sign << 63;
    if (words[1] >> 63)
        return FASTEC_NOT_CANONICAL;

    fe x = fe_from_words(words), xx = fe_sqr(x), inverse;

    /* lambda^2 + lambda = u + x^2 + b/x^2. The point with x = 0 has order 2. */
    fe_invert(&inverse, &xx);

    fe c = fe_add(fe_add(xx, fe_small(0, 1)), fe_mul(fe_from_words(gls254_b), inverse));

    if (fe_traces(c)[1] != 0 && !fe_is_zero(x))
        return FASTEC_NOT_ON_CURVE;
    if (fe_traces(x)[1] == 0)
        return FASTEC_WRONG_SUBGROUP;

    affine p = {pair_of(x, fe_solve_quadratic(c, fe_half_trace_c0))};

    *r = affine_negate_if(mask_from_bit(affine_sign(p) ^ sign), p);
    return FASTEC_OK;
}

#endif
