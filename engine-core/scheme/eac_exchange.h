/* The EAC key exchange. See fastec/exchange.h. */
#ifndef SCHEME_EAC_EXCHANGE_H
#define SCHEME_EAC_EXCHANGE_H

#include "eac/chain.h"

#ifdef CURVE_TABLE
#include "eac/fixed_base.h"
#else
static fastec_status chain_multiply_base(struct affine *r, const struct chain *chain)
{
    *r = curve_generator;
    return chain_multiply(r, chain);
}
#endif

#ifdef BACKEND_HAS_MERSENNE_QUAD
#include "eac/chain_quad.h"
#else
OUTLINE void chain_walk_xy(struct affine *v, const struct chain *chain)
{
    chain_walk(v, NULL, chain);
}
#endif

enum { EAC_PREFIX = 4, EAC_PUBLIC_LEN = 1 + 2 * FE_LEN };

/* The chain never uses b, so this check alone keeps a peer from choosing a weak curve. */
OUTLINE fastec_status eac_decode_vartime(struct fastec_point *out, const uint8_t *in, size_t len)
{
    struct affine p;

    if (len != EAC_PUBLIC_LEN)
        return FASTEC_WRONG_LENGTH;
    if (in[0] != EAC_PREFIX)
        return FASTEC_NOT_CANONICAL;

    fastec_status status = affine_from_bytes_vartime(&p, in + 1);

    if (status == FASTEC_OK)
        affine_publish(out, &p);
    return status;
}

OUTLINE fastec_status eac_public_key(struct fastec_point *point, uint8_t *encoded,
                                     const uint8_t *private_key)
{
    struct chain chain;
    struct affine p;

    chain_from_key(&chain, private_key);
    if (chain_multiply_base(&p, &chain) != FASTEC_OK)
        return FASTEC_FAULT;
    affine_publish(point, &p);
    encoded[0] = EAC_PREFIX;
    affine_to_bytes(encoded + 1, &p);
    return FASTEC_OK;
}

/* The curve's equation gives Y^2 - X^3 = b Z^6, and so x^3 = b X^3 / (Y^2 - X^3) without Z. */
OUTLINE fastec_status eac_derive(uint8_t *secret, const uint8_t *private_key,
                                 const struct fastec_point *peer)
{
    struct chain chain;
    struct affine p;
    fe cube;

    chain_from_key(&chain, private_key);
    affine_import(&p, peer);
    chain_walk_xy(&p, &chain);
    fe_sqr(&cube, &p.x);
    fe_mul(&cube, &cube, &p.x);
    fe_mul_sub(&p.y, &p.y, &p.y, &cube);
    if (check_denominator(&p.y) != FASTEC_OK)
        return FASTEC_FAULT;
    fe_mul(&cube, &cube, &curve_b);
    fe_divide(&cube, &cube, &p.y);
    fe_to_bytes(secret, &cube);
    return FASTEC_OK;
}

#endif
