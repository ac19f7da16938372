/* ECDSA verification. See fastec/curve.h. */
#ifndef SCHEME_ECDSA_VERIFY_H
#define SCHEME_ECDSA_VERIFY_H

#include "scheme/ecdsa.h"
#include "weierstrass/joint_vartime.h"

/* Whether x(point) is the integer x, without a division. */
static bool ecdsa_has_x_vartime(const struct xyzz *point, const uint64_t *x)
{
    fe scaled;

    if (!words_less(x, field_modulus.value, FE_WORDS))
        return false;
    fe_from_words(&scaled, x);
    fe_mul(&scaled, &scaled, &point->zz);
    return fe_equal(&scaled, &point->x) != 0;
}

static fastec_status ecdsa_verify_vartime(const uint8_t *signature, const struct fastec_point *key,
                                          const uint8_t *digest, size_t digest_len)
{
    scalar r, s, u, v;
    struct affine q;
    struct xyzz point;

    words_from_be(r.w, FE_WORDS, signature, FE_LEN);
    words_from_be(s.w, FE_WORDS, signature + FE_LEN, FE_LEN);
    if (!mod_is_unit(r.w, &curve_order) || !mod_is_unit(s.w, &curve_order))
        return FASTEC_BAD_SIGNATURE;

    /* s becomes R / s, so that u = z / s and v = r / s. */
    memcpy(v.w, curve_order.r_squared, sizeof v.w);
    order_montgomery(&v, &v, &scalar_one);
    order_divide(&s, &v, &s);
    order_from_digest(&u, digest, digest_len);
    order_montgomery(&u, &u, &s);
    order_montgomery(&v, &r, &s);

    affine_import(&q, key);
    point_multiply_vartime(&point, &q, &v);
    if (check_denominator(&point.zz) != FASTEC_OK)
        return FASTEC_FAULT;
    if (!add_base_multiple_vartime(&point, &u))
        return FASTEC_BAD_SIGNATURE;
    /* x mod n is r for x = r, and for x = r + n if that is below p. */
    if (ecdsa_has_x_vartime(&point, r.w)
        || (!words_add(r.w, r.w, curve_order.value, FE_WORDS) && ecdsa_has_x_vartime(&point, r.w)))
        return FASTEC_OK;
    return FASTEC_BAD_SIGNATURE;
}

#endif
