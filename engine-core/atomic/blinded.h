/* The atomic method: Straus-Shamir under two countermeasures from section 5.2 of "Revisiting atomic
 * patterns for scalar multiplications on elliptic curves", both fresh on every call. The point
 * moves to a random isomorphic curve, and the scalar is split as k = m * (k / m) by a random 64-bit
 * m. constants.h defines CURVE_G_HIGH = 2^HALF_BITS G. */
#ifndef ATOMIC_BLINDED_H
#define ATOMIC_BLINDED_H

#include "atomic/straus.h"
#include "base/callback.h"
#include "scalar/order.h"

enum {
    HALF_BITS = FE_BITS / 2, /* of a scalar that is at most half the order */
    MASK_HALF_BITS = HALF_BITS > 32 ? 32 : HALF_BITS - 1, /* shorter only on toy curves */
    BLINDING_LEN = 8 + FE_LEN,
};

_Static_assert((int)HALF_BITS <= (int)JSF_BITS_MAX, "the order is too large");

struct blinded {
    struct jacobian point; /* the base, with a random Z */
    scalar factor;         /* m */
    scalar quotient;       /* +-k / m, at most half the order */
    mask negated;          /* its sign */
};

OUTLINE fastec_status blind(struct blinded *out, const struct affine *base, const scalar *k,
                            const struct fastec_source *source)
{
    uint8_t random[BLINDING_LEN];
    scalar quotient;
    struct affine point = *base;
    fe z;

    if (!fastec_call_back_source(source, random, sizeof random))
        return FASTEC_RANDOM_FAILED;

    words_from_be(out->factor.w, FE_WORDS, random, 8);
    out->factor.w[0] >>= 64 - 2 * MASK_HALF_BITS;
    out->factor.w[0] |= mask_is_zero(out->factor.w[0]) & 1;
    order_divide(&quotient, k, &out->factor);
    out->negated = words_fold(out->quotient.w, quotient.w, curve_order.value, FE_WORDS);

    /* One bit shorter than p, and so in range. */
    words_from_be(z.w, FE_WORDS, random + 8, FE_LEN);
    words_shift_right(z.w, z.w, 8 * FE_LEN - FE_BITS + 1, FE_WORDS);
    z.w[0] |= words_is_zero(z.w, FE_WORDS) & 1;
    coz_scale(&point, &z);
    out->point = (struct jacobian){point.x, point.y, z};
    return FASTEC_OK;
}

/* p = k p, with the second point computed on the fly. Those doublings do not depend on k. */
static void atomic_multiply_in_place(struct jacobian *p, const scalar *k, size_t bits)
{
    struct jacobian q = *p;

    for (size_t i = 0; i < bits; i++)
        jacobian_double(&q, &q);
    straus_multiply(p, p, &q, k, bits);
}

/* r = k G. The mask is applied last, so that the long multiplication can use the stored point. */
OUTLINE fastec_status atomic_multiply_base(struct xyzz *r, const scalar *k,
                                           const struct fastec_source *blinding)
{
    static const struct affine high = CURVE_G_HIGH;
    struct blinded b;
    struct jacobian q;
    fastec_status status = blind(&b, &curve_generator, k, blinding);

    if (status != FASTEC_OK)
        return status;
    jacobian_from_affine(&q, &high);
    straus_multiply(&b.point, &b.point, &q, &b.quotient, HALF_BITS);
    atomic_multiply_in_place(&b.point, &b.factor, MASK_HALF_BITS);
    fe_negate_if(&b.point.y, b.negated);
    jacobian_to_xyzz(r, &b.point);
    return FASTEC_OK;
}

/* r = +-k p. The mask is applied first, so that the key never meets the point that a peer chose. */
OUTLINE fastec_status atomic_multiply(struct xyzz *r, const struct affine *p, const scalar *k,
                                      const struct fastec_source *blinding)
{
    struct blinded b;
    fastec_status status = blind(&b, p, k, blinding);

    if (status != FASTEC_OK)
        return status;
    atomic_multiply_in_place(&b.point, &b.factor, MASK_HALF_BITS);
    atomic_multiply_in_place(&b.point, &b.quotient, HALF_BITS);
    jacobian_to_xyzz(r, &b.point);
    return FASTEC_OK;
}

#endif
