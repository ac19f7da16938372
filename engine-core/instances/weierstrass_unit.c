/* One standard curve on one back end, by both methods. Without a table there is only the atomic
 * one, and no verification. The atomic method has no four-way form, so a four-way back end leaves
 * it to the next in rank. */
#include "base/wipe.h"
#include "instances/units.h"
#include "scheme/atomic_method.h"

#ifdef CURVE_TABLE
#include "scheme/ecdsa_verify.h"
#include "scheme/table_method.h"
#define KEY_TABLES (&ecdsa_key_tables)
#else
#define KEY_TABLES NULL
#define ecdsa_verify_vartime NULL
#endif

static fastec_status check_private(const uint8_t *private_key)
{
    return WIPED(ec_check_private, private_key);
}

static fastec_status draw_private(uint8_t *private_key, const struct fastec_source *scalars)
{
    return WIPED(ec_draw_private, private_key, scalars);
}

#ifndef BACKEND_HAS_MONTGOMERY_QUAD

static fastec_status public_key_by_atomic(struct fastec_point *out, const uint8_t *private_key,
                                          const struct fastec_source *blinding)
{
    return WIPED(atomic_public_key, out, private_key, blinding);
}

static fastec_status sign_by_atomic(uint8_t *signature, const uint8_t *private_key,
                                    const uint8_t *digest, size_t len,
                                    const struct fastec_source *nonces,
                                    const struct fastec_source *blinding)
{
    return WIPED(atomic_sign, signature, private_key, digest, len, nonces, blinding);
}

static fastec_status derive_by_atomic(uint8_t *secret, const uint8_t *private_key,
                                      const struct fastec_point *peer,
                                      const struct fastec_source *blinding)
{
    return WIPED(atomic_derive, secret, private_key, peer, blinding);
}

static const struct fastec_curve by_atomic = {
    .domain = &CURVE_DOMAIN,
    .kernels = UNIT_KERNELS,
    .in_plain_c = FE_IN_PLAIN_C,
    .method = FASTEC_ATOMIC,
    .decode_vartime = ec_decode_vartime,
    .coordinates = ec_coordinates,
    .check_private = check_private,
    .draw_private = draw_private,
    .public_key = public_key_by_atomic,
    .sign = sign_by_atomic,
    .key_tables = KEY_TABLES,
    .verify_vartime = ecdsa_verify_vartime,
    .derive = derive_by_atomic,
};

#endif

#ifdef CURVE_TABLE

static fastec_status public_key_by_table(struct fastec_point *out, const uint8_t *private_key,
                                         const struct fastec_source *blinding)
{
    return WIPED(table_public_key, out, private_key, blinding);
}

static fastec_status sign_by_table(uint8_t *signature, const uint8_t *private_key,
                                   const uint8_t *digest, size_t len,
                                   const struct fastec_source *nonces,
                                   const struct fastec_source *blinding)
{
    return WIPED(table_sign, signature, private_key, digest, len, nonces, blinding);
}

static fastec_status derive_by_table(uint8_t *secret, const uint8_t *private_key,
                                     const struct fastec_point *peer,
                                     const struct fastec_source *blinding)
{
    return WIPED(table_derive, secret, private_key, peer, blinding);
}

static const struct fastec_curve by_table = {
    .domain = &CURVE_DOMAIN,
    .kernels = UNIT_KERNELS,
    .in_plain_c = FE_IN_PLAIN_C,
    .method = FASTEC_SPLITTING,
    .decode_vartime = ec_decode_vartime,
    .coordinates = ec_coordinates,
    .check_private = check_private,
    .draw_private = draw_private,
    .public_key = public_key_by_table,
    .sign = sign_by_table,
    .key_tables = KEY_TABLES,
    .verify_vartime = ecdsa_verify_vartime,
    .derive = derive_by_table,
};

#endif

#ifndef CURVE_TABLE
const weierstrass_unit UNIT_SYMBOL = {&by_atomic, &by_atomic};
#elif defined(BACKEND_HAS_MONTGOMERY_QUAD)
const weierstrass_unit UNIT_SYMBOL = {[FASTEC_SPLITTING] = &by_table};
#else
const weierstrass_unit UNIT_SYMBOL = {[FASTEC_SPLITTING] = &by_table, [FASTEC_ATOMIC] = &by_atomic};
#endif
