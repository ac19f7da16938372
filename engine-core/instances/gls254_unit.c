/* GLS254 on one back end. gls254/gls254.cmake compiles this once for each. */
#include "instances/gls254_unit.h"

#include "gls254/exchange.h"
#include "gls254/schnorr.h"

const struct gls254_unit UNIT_SYMBOL = {
    .exchange.kernels = UNIT_KERNELS,
    .exchange.public_len = GLS254_LEN,
    .exchange.secret_len = GLS254_LEN,
    .exchange.decode_vartime = exchange_decode_vartime,
    .exchange.public_key = exchange_public_key,
    .exchange.derive = exchange_derive,
    .schnorr.sign = schnorr_sign,
    .schnorr.verify_vartime = schnorr_verify_vartime,
};
