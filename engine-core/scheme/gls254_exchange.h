/* The operations of struct fastec_exchange. A struct fastec_point holds the pair (x, lambda). */
#ifndef SCHEME_GLS254_EXCHANGE_H
#define SCHEME_GLS254_EXCHANGE_H

#include "fastec/exchange.h"
#include "fastec/taint.h"
#include "gls254/encoding.h"
#include "gls254/fixed_base.h"

/* Reads a private key or a nonce, and says whether it is usable. */
INLINE bool secret_from_bytes(scalar *k, const uint8_t in[32])
{
    scalar_from_bytes(k, in);
    /* A zero is refused, which the caller sees. */
    return !fastec_reveal(scalar_is_zero(k));
}

/* No valid input leads to the identity, so only a fault does. */
INLINE bool fault_detected(const point *product)
{
    /* The operation fails, which the caller sees. */
    return fastec_reveal(point_is_identity(product));
}

/* Computes k * G, for a k other than zero, as a point and as bytes. */
OUTLINE fastec_status publish_multiple(affine *p, uint8_t encoded[GLS254_LEN], const scalar *k)
{
    point product;

    base_multiply(&product, k);
    if (fault_detected(&product))
        return FASTEC_FAULT;
    points_to_affine(p, &product, 1);
    /* A coefficient has two forms. Which one it is in would leak something of the Z that was
     * divided out. */
    *p = affine_canonical(*p);
    /* The point is a public key, or the first half of a signature. */
    fastec_declassify(p, sizeof *p);
    affine_encode(encoded, *p);
    return FASTEC_OK;
}

INLINE void affine_export(struct fastec_point *out, affine p)
{
    *out = (struct fastec_point){{0}};
    pair_store(out->words, affine_canonical(p).xl);
}

INLINE affine affine_import(const struct fastec_point *in)
{
    return (affine){pair_load(in->words)};
}

OUTLINE fastec_status exchange_decode_vartime(struct fastec_point *out, const uint8_t *in,
                                              size_t len)
{
    affine p;
    fastec_status status = len == GLS254_LEN ? affine_decode_vartime(&p, in) : FASTEC_WRONG_LENGTH;

    if (status == FASTEC_OK)
        affine_export(out, p);
    return status;
}

OUTLINE fastec_status exchange_public_key(struct fastec_point *out, uint8_t *encoded,
                                          const uint8_t *private_key)
{
    scalar d;
    affine p;

    if (!secret_from_bytes(&d, private_key))
        return FASTEC_BAD_PRIVATE_KEY;
    if (publish_multiple(&p, encoded, &d) != FASTEC_OK)
        return FASTEC_FAULT;
    affine_export(out, p);
    return FASTEC_OK;
}

OUTLINE fastec_status exchange_derive(uint8_t *secret, const uint8_t *private_key,
                                      const struct fastec_point *peer)
{
    const affine p = affine_import(peer);
    scalar d;
    point product;

    if (!secret_from_bytes(&d, private_key))
        return FASTEC_BAD_PRIVATE_KEY;
    point_multiply(&product, &d, &p);
    if (fault_detected(&product))
        return FASTEC_FAULT;
    fe_invert(&product.z, &product.z);
    encode_element(secret, fe_mul(pair_left(product.xl), product.z), 0);
    return FASTEC_OK;
}

/* The public key and the secret share one inversion. */
OUTLINE fastec_status exchange_ephemeral(uint8_t *encoded, uint8_t *secret,
                                         const uint8_t *private_key,
                                         const struct fastec_point *peer)
{
    affine p[2] = {affine_import(peer)};
    point products[2];
    scalar d;

    if (!secret_from_bytes(&d, private_key))
        return FASTEC_BAD_PRIVATE_KEY;
    base_multiply(&products[0], &d);
    point_multiply(&products[1], &d, &p[0]);
    if (fault_detected(&products[0]) || fault_detected(&products[1]))
        return FASTEC_FAULT;
    points_to_affine(p, products, 2);
    affine_encode(encoded, affine_canonical(p[0]));
    /* This is the public key. */
    fastec_declassify(encoded, GLS254_LEN);
    encode_element(secret, pair_left(p[1].xl), 0);
    return FASTEC_OK;
}

#endif
