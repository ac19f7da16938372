/* One EAC curve on one back end. */
#include "base/wipe.h"
#include "instances/units.h"
#include "scheme/eac_exchange.h"

static fastec_status public_key(struct fastec_point *point, uint8_t *encoded,
                                const uint8_t private_key[FASTEC_PRIVATE_LEN])
{
    return WIPED(eac_public_key, point, encoded, private_key);
}

static fastec_status derive(uint8_t *secret, const uint8_t private_key[FASTEC_PRIVATE_LEN],
                            const struct fastec_point *peer)
{
    return WIPED(eac_derive, secret, private_key, peer);
}

const eac_unit UNIT_SYMBOL = {
    .kernels = UNIT_KERNELS,
    .public_len = EAC_PUBLIC_LEN,
    .secret_len = FE_LEN,
    .decode_vartime = eac_decode_vartime,
    .public_key = public_key,
    .derive = derive,
};
