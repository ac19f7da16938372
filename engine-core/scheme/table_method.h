/* The schemes by the default method: the splitting table for the generator, and for other points
 * signed windows, or on a four-way field a ladder. None needs blinding. */
#ifndef SCHEME_TABLE_METHOD_H
#define SCHEME_TABLE_METHOD_H

#include "scheme/ecdsa.h"
#include "weierstrass/fixed_base.h"
#include "weierstrass/ladder.h"
#include "weierstrass/window.h"

static fastec_status table_multiply_base(struct xyzz *r, const scalar *k,
                                         const struct fastec_source *blinding)
{
    (void)blinding;
    curve_multiply_base(r, k->w);
    return FASTEC_OK;
}

static fastec_status table_multiply(struct xyzz *r, const struct affine *p, const scalar *k,
                                    const struct fastec_source *blinding)
{
    struct jacobian product;

    (void)blinding;
    if (ladder_supports_vartime(p)) {
        ladder_multiply(r, p, k);
    } else {
        window_multiply(&product, p, k);
        jacobian_to_xyzz(r, &product);
    }
    return FASTEC_OK;
}

OUTLINE fastec_status table_public_key(struct fastec_point *out, const uint8_t *private_key,
                                       const struct fastec_source *blinding)
{
    return ec_public_key(out, private_key, table_multiply_base, blinding);
}

OUTLINE fastec_status table_sign(uint8_t *signature, const uint8_t *private_key,
                                 const uint8_t *digest, size_t len,
                                 const struct fastec_source *nonces,
                                 const struct fastec_source *blinding)
{
    return ecdsa_sign(signature, private_key, digest, len, nonces, table_multiply_base, blinding);
}

OUTLINE fastec_status table_derive(uint8_t *secret, const uint8_t *private_key,
                                   const struct fastec_point *peer,
                                   const struct fastec_source *blinding)
{
    return ec_derive(secret, private_key, peer, table_multiply, blinding);
}

#endif
