/* Keys and ECDH on a standard curve, by any method of multiplication. See fastec/curve.h. */
#ifndef SCHEME_EC_KEYS_H
#define SCHEME_EC_KEYS_H

#include "scalar/draw.h"
#include "weierstrass/sec1.h"

/* Constant-time multiplications by a secret k in [1, n). They fail only if `blinding` does. */
struct ec_method {
    /* r = k G */
    fastec_status (*multiply_base)(struct xyzz *r, const uint64_t *k,
                                   const struct fastec_source *blinding);
    /* r = +-k p */
    fastec_status (*multiply)(struct xyzz *r, const struct affine *p, const uint64_t *k,
                              const struct fastec_source *blinding);
};

static fastec_status ec_decode_vartime(struct fastec_point *out, const uint8_t *in, size_t len)
{
    struct affine p;
    fastec_status status = sec1_decode_vartime(&p, in, len);

    if (status == FASTEC_OK)
        affine_publish(out, &p);
    return status;
}

static void ec_coordinates(uint8_t *out, const struct fastec_point *point)
{
    struct affine p;

    affine_import(&p, point);
    affine_to_bytes(out, &p);
}

OUTLINE fastec_status ec_check_private(const uint8_t *private_key)
{
    uint64_t d[FE_WORDS];

    return scalar_from_private(d, private_key, &curve_order);
}

OUTLINE fastec_status ec_draw_private(uint8_t *private_key, const struct fastec_source *scalars)
{
    uint64_t d[FE_WORDS];
    fastec_status status = scalar_draw(d, scalars, &curve_order);

    if (status == FASTEC_OK)
        words_to_be(private_key, FE_LEN, d);
    return status;
}

OUTLINE fastec_status ec_public_key(struct fastec_point *out, const uint8_t *private_key,
                                    const struct ec_method *method,
                                    const struct fastec_source *blinding)
{
    uint64_t d[FE_WORDS];
    struct xyzz product;
    struct affine p;
    fastec_status status = scalar_from_private(d, private_key, &curve_order);

    if (status == FASTEC_OK)
        status = method->multiply_base(&product, d, blinding);
    if (status != FASTEC_OK)
        return status;
    xyzz_to_affine(&p, &product);
    affine_publish(out, &p);
    return FASTEC_OK;
}

OUTLINE fastec_status ec_derive(uint8_t *secret, const uint8_t *private_key,
                                const struct fastec_point *peer, const struct ec_method *method,
                                const struct fastec_source *blinding)
{
    uint64_t d[FE_WORDS];
    struct xyzz product;
    struct affine p;
    fastec_status status = scalar_from_private(d, private_key, &curve_order);

    affine_import(&p, peer);
    if (status == FASTEC_OK)
        status = method->multiply(&product, &p, d, blinding);
    if (status != FASTEC_OK)
        return status;
    fe_divide(&p.x, &product.x, &product.zz);
    fe_to_bytes(secret, &p.x);
    return FASTEC_OK;
}

#endif
