/* GLS254 on one back end. */
#include "base/wipe.h"
#include "instances/units.h"
#include "scheme/gls254_exchange.h"
#include "scheme/schnorr.h"

static fastec_status public_key(struct fastec_point *out, uint8_t *encoded,
                                const uint8_t private_key[FASTEC_PRIVATE_LEN])
{
    return WIPED(exchange_public_key, out, encoded, private_key);
}

static fastec_status derive(uint8_t *secret, const uint8_t private_key[FASTEC_PRIVATE_LEN],
                            const struct fastec_point *peer)
{
    return WIPED(exchange_derive, secret, private_key, peer);
}

static fastec_status ephemeral(uint8_t *encoded, uint8_t *secret,
                               const uint8_t private_key[FASTEC_PRIVATE_LEN],
                               const struct fastec_point *peer)
{
    return WIPED(exchange_ephemeral, encoded, secret, private_key, peer);
}

static fastec_status sign(uint8_t signature[FASTEC_SCHNORR_LEN],
                          const uint8_t private_key[FASTEC_PRIVATE_LEN], const uint8_t encoded[32],
                          const uint8_t digest[32], const uint8_t noise[32],
                          const struct fastec_sha256 *hash)
{
    return WIPED(schnorr_sign, signature, private_key, encoded, digest, noise, hash);
}

const gls254_unit UNIT_SYMBOL = {
    .exchange.kernels = UNIT_KERNELS,
    .exchange.public_len = GLS254_LEN,
    .exchange.secret_len = GLS254_LEN,
    .exchange.decode_vartime = exchange_decode_vartime,
    .exchange.public_key = public_key,
    .exchange.derive = derive,
    .exchange.ephemeral = ephemeral,
    .schnorr.sign = sign,
#if GLS254_HAS_TABLES
    .schnorr.key_tables = &keyed_maker,
#endif
    .schnorr.verify_vartime = schnorr_verify_vartime,
};
