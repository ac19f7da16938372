/* One standard curve on one back end, by one method. The build names UNIT_SYMBOL and UNIT_KERNELS,
 * and puts the curve's constants.h on the include path. */
#include "base/wipe.h"
#include "fastec/curve.h"
#include "scheme/ecdsa.h"
#include "scheme/ecdsa_verify.h"
#include "weierstrass/window.h"

enum { KEY_STACK = 512, OPERATION_STACK = 1024 * FE_WORDS };

static fastec_status wiped(fastec_status status, size_t stack)
{
    fastec_wipe_stack(stack);
    return status;
}

static fastec_status table_multiply_base(struct xyzz *r, const uint64_t *k,
                                         const struct fastec_source *blinding)
{
    (void)blinding;
    splitting_multiply(r, &CURVE_TABLE, k);
    return FASTEC_OK;
}

static fastec_status table_multiply(struct xyzz *r, const struct affine *p, const uint64_t *k,
                                    const struct fastec_source *blinding)
{
    struct jacobian product;

    (void)blinding;
    window_multiply(&product, p, k);
    jacobian_to_xyzz(r, &product);
    return FASTEC_OK;
}

static const struct ec_method method = {table_multiply_base, table_multiply};

static fastec_status check_private(const uint8_t *private_key)
{
    return wiped(ec_check_private(private_key), KEY_STACK);
}

static fastec_status draw_private(uint8_t *private_key, const struct fastec_source *scalars)
{
    return wiped(ec_draw_private(private_key, scalars), OPERATION_STACK);
}

static fastec_status public_key(struct fastec_point *out, const uint8_t *private_key,
                                const struct fastec_source *blinding)
{
    return wiped(ec_public_key(out, private_key, &method, blinding), OPERATION_STACK);
}

static fastec_status sign(uint8_t *signature, const uint8_t *private_key, const uint8_t *digest,
                          size_t digest_len, const struct fastec_source *nonces,
                          const struct fastec_source *blinding)
{
    return wiped(ecdsa_sign(signature, private_key, digest, digest_len, nonces, &method, blinding),
                 OPERATION_STACK);
}

static fastec_status derive(uint8_t *secret, const uint8_t *private_key,
                            const struct fastec_point *peer, const struct fastec_source *blinding)
{
    return wiped(ec_derive(secret, private_key, peer, &method, blinding), OPERATION_STACK);
}

const struct fastec_curve UNIT_SYMBOL = {
    .domain = &CURVE_DOMAIN,
    .kernels = UNIT_KERNELS,
    .decode_vartime = ec_decode_vartime,
    .coordinates = ec_coordinates,
    .check_private = check_private,
    .draw_private = draw_private,
    .public_key = public_key,
    .sign = sign,
    .verify_vartime = ecdsa_verify_vartime,
    .derive = derive,
};
