/* X25519 of RFC 7748. See fastec/curve25519.h. */
#ifndef SCHEME_X25519_H
#define SCHEME_X25519_H

#include "edwards/affine.h"
#include "edwards/ladder.h"
#include "scalar/order.h"

/* The integer that a private key stands for: a multiple of 8 with 255 bits. */
INLINE void clamp(uint64_t k[4], const uint8_t bytes[32])
{
    words_from_le(k, bytes, 4);
    k[0] &= ~UINT64_C(7);
    k[3] = (k[3] & UINT64_MAX >> 1) | UINT64_C(1) << 62;
}

INLINE void x25519_encode(uint8_t out[32], const fe *x, const fe *z)
{
    fe u;

    fe_divide(&u, x, z);
    words_to_le(out, u.w, 4);
}

OUTLINE fastec_status x25519_derive(uint8_t *secret, const uint8_t *private_key,
                                    const uint8_t *peer)
{
    uint64_t k[4];
    fe u, x, z;

    clamp(k, private_key);
    fe_from_le(&u, peer);
    ladder_run(&x, &z, k, &u);
    /* The secret is zero exactly when the peer's point has small order, whatever the key. */
    if (fastec_reveal(fe_is_zero(&x) | fe_is_zero(&z)))
        return FASTEC_WRONG_SUBGROUP;
    x25519_encode(secret, &x, &z);
    return FASTEC_OK;
}

#ifdef CURVE_TABLE

#include "edwards/multiply.h"

/* The generators of the two curves correspond, by u = (1 + y) / (1 - y). */
OUTLINE fastec_status x25519_public_key(uint8_t *out, const uint8_t *private_key)
{
    struct projective p;
    scalar k;

    clamp(k.w, private_key);
    order_reduce(&k, &k);
    edwards_multiply_base(&p, &k);
    fe_add(&p.x, &p.z, &p.y);
    fe_sub(&p.z, &p.z, &p.y);
    if (check_denominator(&p.z) != FASTEC_OK)
        return FASTEC_FAULT;
    x25519_encode(out, &p.x, &p.z);
    /* This is the public key. */
    fastec_declassify(out, 32);
    return FASTEC_OK;
}

#endif

#endif
