/* The operations of struct fastec_exchange. A struct fastec_point holds the pair (x, lambda). */
#ifndef GLS254_EXCHANGE_H
#define GLS254_EXCHANGE_H

#include "base/wipe.h"
#include "fastec/exchange.h"
#include "fastec/taint.h"
#include "gls254/encoding.h"
#include "gls254/fixed_base.h"

/* Covers the stack of every operation on a secret. With a carry-less multiplier they take 2 to 6
 * KB, by compiler and level, and in plain C up to 8. Without optimisation, each inlined operation
 * keeps temporaries of its own. */
#ifdef __OPTIMIZE__
enum { GLS254_STACK = (FE_HAS_CLMUL ? 8 : 12) << 10 };
#else
enum { GLS254_STACK = 192 << 10 };
#endif

/* Reads a private key or a nonce, and says whether it is usable. */
INLINE bool secret_from_bytes(scalar *k, const uint8_t in[32])
{
    scalar_from_bytes(k, in);
    /* A zero is refused, which the caller sees. */
    return !fastec_reveal(scalar_is_zero(k));
}

/* Computes k * G, for a k other than zero, as a point and as bytes. */
OUTLINE void publish_multiple(affine *p, uint8_t encoded[GLS254_LEN], const scalar *k)
{
    point product;

    base_multiply(&product, k);
    points_to_affine(p, &product, 1);
    /* Which form a coefficient has would tell something of the Z that was divided out. */
    *p = affine_canonical(*p);
    /* The point is a public key, or the first half of a signature. */
    fastec_declassify(p, sizeof *p);
    affine_encode(encoded, *p);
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

OUTLINE fastec_status compute_public_key(struct fastec_point *out, uint8_t *encoded,
                                         const uint8_t *private_key)
{
    scalar d;
    affine p;

    if (!secret_from_bytes(&d, private_key))
        return FASTEC_BAD_PRIVATE_KEY;
    publish_multiple(&p, encoded, &d);
    affine_export(out, p);
    return FASTEC_OK;
}

OUTLINE fastec_status exchange_public_key(struct fastec_point *out, uint8_t *encoded,
                                          const uint8_t private_key[FASTEC_PRIVATE_LEN])
{
    return WIPED(GLS254_STACK, compute_public_key(out, encoded, private_key));
}

/* The peer has order r and d is not zero, so the product is not the identity. */
OUTLINE fastec_status compute_secret(uint8_t *secret, const uint8_t *private_key,
                                     const struct fastec_point *peer)
{
    const affine p = affine_import(peer);
    scalar d;
    point product;

    if (!secret_from_bytes(&d, private_key))
        return FASTEC_BAD_PRIVATE_KEY;
    point_multiply(&product, &d, &p);
    fe_invert(&product.z, &product.z);
    encode_element(secret, fe_mul(pair_left(product.xl), product.z), 0);
    return FASTEC_OK;
}

OUTLINE fastec_status exchange_derive(uint8_t *secret,
                                      const uint8_t private_key[FASTEC_PRIVATE_LEN],
                                      const struct fastec_point *peer)
{
    return WIPED(GLS254_STACK, compute_secret(secret, private_key, peer));
}

#endif
