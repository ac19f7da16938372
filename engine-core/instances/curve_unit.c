/* One standard curve on one back end, by both methods. The build names UNIT_SYMBOL and
 * UNIT_KERNELS, and puts the curve's constants.h on the include path. */
#include "instances/curve_unit.h"
#include "atomic/blinded.h"
#include "base/wipe.h"
#include "scheme/ecdsa.h"

#ifdef CURVE_TABLE
#include "scheme/ecdsa_verify.h"
#include "scheme/table_method.h"
#endif

static fastec_status check_private(const uint8_t *private_key)
{
    return WIPED(ec_check_private, private_key);
}

static fastec_status draw_private(uint8_t *private_key, const struct fastec_source *scalars)
{
    return WIPED(ec_draw_private, private_key, scalars);
}

/* Binds the schemes to the multiplications name##_multiply_base and name##_multiply. */
#define DEFINE_METHOD(name)                                                                        \
    OUTLINE fastec_status name##_make_public(struct fastec_point *out, const uint8_t *key,         \
                                             const struct fastec_source *blinding)                 \
    {                                                                                              \
        return ec_public_key(out, key, name##_multiply_base, blinding);                            \
    }                                                                                              \
                                                                                                   \
    OUTLINE fastec_status name##_make_signature(                                                   \
        uint8_t *out, const uint8_t *key, const uint8_t *digest, size_t len,                       \
        const struct fastec_source *nonces, const struct fastec_source *blinding)                  \
    {                                                                                              \
        return ecdsa_sign(out, key, digest, len, nonces, name##_multiply_base, blinding);          \
    }                                                                                              \
                                                                                                   \
    OUTLINE fastec_status name##_make_secret(uint8_t *out, const uint8_t *key,                     \
                                             const struct fastec_point *peer,                      \
                                             const struct fastec_source *blinding)                 \
    {                                                                                              \
        return ec_derive(out, key, peer, name##_multiply, blinding);                               \
    }                                                                                              \
                                                                                                   \
    static fastec_status name##_public_key(struct fastec_point *out, const uint8_t *key,           \
                                           const struct fastec_source *blinding)                   \
    {                                                                                              \
        return WIPED(name##_make_public, out, key, blinding);                                      \
    }                                                                                              \
                                                                                                   \
    static fastec_status name##_sign(uint8_t *out, const uint8_t *key, const uint8_t *digest,      \
                                     size_t len, const struct fastec_source *nonces,               \
                                     const struct fastec_source *blinding)                         \
    {                                                                                              \
        return WIPED(name##_make_signature, out, key, digest, len, nonces, blinding);              \
    }                                                                                              \
                                                                                                   \
    static fastec_status name##_derive(uint8_t *out, const uint8_t *key,                           \
                                       const struct fastec_point *peer,                            \
                                       const struct fastec_source *blinding)                       \
    {                                                                                              \
        return WIPED(name##_make_secret, out, key, peer, blinding);                                \
    }

/* Binds verification to name##_multiply_vartime. */
#define DEFINE_VERIFY(name)                                                                        \
    static fastec_status name##_verify_vartime(const uint8_t *signature,                           \
                                               const struct fastec_point *key,                     \
                                               const uint8_t *digest, size_t len)                  \
    {                                                                                              \
        return ecdsa_verify_vartime(signature, key, digest, len, name##_multiply_vartime);         \
    }

#define OPERATIONS(name, which, backend, verify)                                                   \
    {                                                                                              \
        .domain = &CURVE_DOMAIN,                                                                   \
        .kernels = (backend),                                                                      \
        .method = (which),                                                                         \
        .decode_vartime = ec_decode_vartime,                                                       \
        .coordinates = ec_coordinates,                                                             \
        .check_private = check_private,                                                            \
        .draw_private = draw_private,                                                              \
        .public_key = name##_public_key,                                                           \
        .sign = name##_sign,                                                                       \
        .verify_vartime = (verify),                                                                \
        .derive = name##_derive,                                                                   \
    }

DEFINE_METHOD(atomic)

#ifdef CURVE_TABLE
DEFINE_METHOD(table)
DEFINE_VERIFY(table)
#define TABLE OPERATIONS(table, FASTEC_SPLITTING, UNIT_KERNELS, table_verify_vartime)
#define ATOMIC OPERATIONS(atomic, FASTEC_ATOMIC, UNIT_KERNELS, table_verify_vartime)
#else
#define ATOMIC OPERATIONS(atomic, FASTEC_ATOMIC, UNIT_KERNELS, NULL)
#define TABLE ATOMIC
#endif

#if defined(CURVE_QUAD_MULTIPLY) && defined(UNIT_ADX)
DEFINE_METHOD(wide)
DEFINE_VERIFY(wide)
#define WIDE OPERATIONS(wide, FASTEC_SPLITTING, "ifma", wide_verify_vartime)
#define WIDE_ATOMIC OPERATIONS(atomic, FASTEC_ATOMIC, UNIT_KERNELS, wide_verify_vartime)
#else
#define WIDE TABLE
#define WIDE_ATOMIC ATOMIC
#endif

const struct curve_unit UNIT_SYMBOL = {TABLE, ATOMIC, WIDE, WIDE_ATOMIC};
