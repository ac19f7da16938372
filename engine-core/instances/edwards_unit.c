/* Curve25519 on one back end. Without a table there is only the ladder. */
#include "base/wipe.h"
#include "instances/units.h"
#include "scheme/x25519.h"

static fastec_status derive(uint8_t secret[32], const uint8_t private_key[32],
                            const uint8_t peer[32])
{
    return WIPED(x25519_derive, secret, private_key, peer);
}

/* These three and x25519_decode() make a struct fastec_exchange. */

static fastec_status public_point(struct fastec_point *point, uint8_t *encoded,
                                  const uint8_t private_key[32])
{
    return WIPED(x25519_public_key, point, encoded, private_key);
}

static fastec_status derive_with_point(uint8_t *secret, const uint8_t private_key[32],
                                       const struct fastec_point *peer)
{
    return derive(secret, private_key, (const uint8_t *)peer->words);
}

static fastec_status ephemeral(uint8_t *encoded, uint8_t *secret, const uint8_t private_key[32],
                               const struct fastec_point *peer)
{
    return WIPED(x25519_ephemeral, encoded, secret, private_key, (const uint8_t *)peer->words);
}

#ifdef CURVE_TABLE

#include "scheme/ed25519.h"

static fastec_status exchange_key(uint8_t out[32], const uint8_t private_key[32])
{
    return public_point(&(struct fastec_point){0}, out, private_key);
}

static fastec_status signing_key(uint8_t out[32], const uint8_t private_key[32],
                                 const struct fastec_sha512 *hash)
{
    return WIPED(ed25519_public_key, out, private_key, hash);
}

static fastec_status sign(uint8_t signature[64], const uint8_t private_key[32],
                          const uint8_t public_key[32], const uint8_t *message, size_t len,
                          const struct fastec_sha512 *hash)
{
    return WIPED(ed25519_sign, signature, private_key, public_key, message, len, hash);
}

#endif

const edwards_unit UNIT_SYMBOL = {
    .kernels = UNIT_KERNELS,
#ifndef BACKEND_HAS_MERSENNE_QUAD
    .in_plain_c = FE_IN_PLAIN_C,
#endif
    .derive = derive,
    .exchange = {UNIT_KERNELS, FASTEC_25519_LEN, FASTEC_25519_LEN, x25519_decode, public_point,
                 derive_with_point, ephemeral},
#ifdef CURVE_TABLE
    .x25519_public_key = exchange_key,
    .ed25519_public_key = signing_key,
    .sign = sign,
    .key_tables = &ed25519_key_tables,
    .verify_vartime = ed25519_verify_vartime,
#endif
};
