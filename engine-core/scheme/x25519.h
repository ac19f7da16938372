/* X25519 of RFC 7748. See fastec/curve25519.h. */
#ifndef SCHEME_X25519_H
#define SCHEME_X25519_H

#include "edwards/affine.h"
#include "edwards/ladder.h"
#include "fastec/point.h"
#include "scalar/order.h"

/* The integer that a private key stands for: a multiple of 8 with 255 bits. */
INLINE void clamp(uint64_t k[4], const uint8_t bytes[32])
{
    words_from_le(k, bytes, 4);
    k[0] &= ~UINT64_C(7);
    k[3] = (k[3] & UINT64_MAX >> 1) | UINT64_C(1) << 62;
}

OUTLINE void x25519_encode(uint8_t out[32], const fe *x, const fe *z)
{
    fe u;

    fe_divide(&u, x, z);
    words_to_le(out, u.w, 4);
}

/* The shared secret, as x / z. */
OUTLINE fastec_status x25519_multiply(fe *x, fe *z, const uint8_t *private_key, const uint8_t *peer)
{
    uint64_t k[4];
    fe u;

    clamp(k, private_key);
    fe_from_le(&u, peer);
    ladder_run(x, z, k, &u);
    /* The secret is zero exactly when the peer's point has small order, whatever the key. */
    return fastec_reveal(fe_is_zero(x) | fe_is_zero(z)) ? FASTEC_WRONG_SUBGROUP : FASTEC_OK;
}

#ifdef CURVE_TABLE

#include "edwards/multiply.h"

/* The public key, as x / z. The generators of the two curves correspond, by u = (1 + y) / (1 - y).
 */
OUTLINE fastec_status x25519_multiply_base(fe *x, fe *z, const uint8_t *private_key)
{
    struct projective p;
    scalar k;

    clamp(k.w, private_key);
    order_reduce(&k, &k);
    edwards_multiply_base(&p, &k);
    fe_add(x, &p.z, &p.y);
    fe_sub(z, &p.z, &p.y);
    return check_denominator(z);
}

#else

OUTLINE fastec_status x25519_multiply_base(fe *x, fe *z, const uint8_t *private_key)
{
    static const uint8_t generator[32] = {9};

    return x25519_multiply(x, z, private_key, generator) == FASTEC_OK ? FASTEC_OK : FASTEC_FAULT;
}

#endif

OUTLINE fastec_status x25519_derive(uint8_t *secret, const uint8_t *private_key,
                                    const uint8_t *peer)
{
    fe x, z;
    const fastec_status status = x25519_multiply(&x, &z, private_key, peer);

    if (status == FASTEC_OK)
        x25519_encode(secret, &x, &z);
    return status;
}

/* Any 32 bytes are a public key, and its point is those bytes. */
OUTLINE fastec_status x25519_decode(struct fastec_point *out, const uint8_t *in, size_t len)
{
    if (len != 32)
        return FASTEC_WRONG_LENGTH;
    *out = (struct fastec_point){{0}};
    memcpy(out->words, in, 32);
    return FASTEC_OK;
}

OUTLINE fastec_status x25519_public_key(struct fastec_point *point, uint8_t *out,
                                        const uint8_t *private_key)
{
    fe x, z;

    if (x25519_multiply_base(&x, &z, private_key) != FASTEC_OK)
        return FASTEC_FAULT;
    x25519_encode(out, &x, &z);
    /* This is the public key. */
    fastec_declassify(out, 32);
    return x25519_decode(point, out, 32);
}

/* x25519_public_key() and x25519_derive(), with one division between them. */
OUTLINE fastec_status x25519_ephemeral(uint8_t *public_key, uint8_t *secret,
                                       const uint8_t *private_key, const uint8_t *peer)
{
    uint8_t *const out[2] = {public_key, secret};
    fe x[2], z[2], inverse, u;
    const fastec_status status = x25519_multiply(&x[1], &z[1], private_key, peer);

    if (status != FASTEC_OK)
        return status;
    if (x25519_multiply_base(&x[0], &z[0], private_key) != FASTEC_OK)
        return FASTEC_FAULT;
    fe_mul(&u, &z[0], &z[1]);
    fe_divide(&inverse, &fe_one, &u);
    for (size_t i = 0; i < 2; i++) {
        fe_mul(&u, &x[i], &z[1 - i]);
        fe_mul(&u, &u, &inverse);
        fe_normalise(&u, &u);
        words_to_le(out[i], u.w, 4);
    }
    /* This is the public key. */
    fastec_declassify(public_key, 32);
    return FASTEC_OK;
}

#endif
