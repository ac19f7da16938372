#include "rival_unit.h"
#include "scheme/eac_exchange.h"

OUTLINE void without_z(uint8_t *secret, const uint64_t *key)
{
    static const union {
        struct affine generator;
        struct fastec_point point;
    } peer = {CURVE_G};

    eac_derive(secret, (const uint8_t *)key, &peer.point);
}

OUTLINE void with_z(uint8_t *secret, const uint64_t *key)
{
    struct affine p = curve_generator;
    struct chain chain;

    chain_from_key(&chain, (const uint8_t *)key);
    chain_multiply(&p, &chain);
    fe_to_bytes(secret, &p.x);
}

RIVAL("EAC", without_z, 3)
RIVAL("EAC with Z", with_z, 1)
