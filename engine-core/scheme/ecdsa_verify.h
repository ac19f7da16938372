/* ECDSA verification. See fastec/curve.h. */
#ifndef SCHEME_ECDSA_VERIFY_H
#define SCHEME_ECDSA_VERIFY_H

#include "fastec/table.h"
#include "scheme/ecdsa.h"
#include "weierstrass/joint_vartime.h"
#include "weierstrass/key_table_vartime.h"

static fastec_status ecdsa_build_vartime(void *memory, const void *key, void *scratch)
{
    struct affine q;
    struct xyzz base;

    affine_import(&q, key);
    xyzz_from_affine(&base, &q);
    key_table_build_vartime(memory, &base, scratch);
    return FASTEC_OK;
}

static const struct fastec_table_maker ecdsa_key_tables = {
    /* With a = 0 or a four-way field, plain verification is faster and a build is not, so a build
     * costs more verifications. */
    .cost = CURVE_A_IS_ZERO || CURVE_IS_FOUR_WAY ? 12 : 8,
    .scratch_size = KEY_TABLE_SCRATCH,
    .size_vartime = key_table_size,
    .build_vartime = ecdsa_build_vartime,
};

/* r = v Q, for v in [1, n). */
static void ecdsa_multiply_key_vartime(struct xyzz *r, const struct fastec_point *key,
                                       const void *memory, const scalar *v)
{
    struct affine q;

    if (memory != NULL) {
        const struct splitting_table table = key_table_in(memory);

        if (!splitting_multiply_vartime(r, &table, v->w))
            r->zz = fe_zero;
        return;
    }
    affine_import(&q, key);
    point_multiply_vartime(r, &q, v);
}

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
                                          const void *table, const uint8_t *digest,
                                          size_t digest_len)
{
    scalar r, s, u, v;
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

    ecdsa_multiply_key_vartime(&point, key, table, &v);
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
