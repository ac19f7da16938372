/* Every kind of key that the module computes with, and keys made from known numbers. */
#ifndef SUPPORT_KEYS_H
#define SUPPORT_KEYS_H

#include <openssl/core.h>
#include <openssl/evp.h>
#include <stdint.h>

#include "algorithms.h"
#include "host.h"

enum family {
    FAMILY_EXCHANGE,
    FAMILY_SCHNORR,
    FAMILY_EC,
    FAMILY_DSA,
    FAMILY_X25519,
    FAMILY_ED25519
};

struct kind {
    const char *name; /* the algorithm's, or for EC the curve's */
    enum family family;
    size_t private_len;
};

#define PLUS_ONE(...) +1 /* NOLINT(bugprone-macro-parentheses) */

enum { KIND_COUNT = STANDARD_CURVE_COUNT KEY_TYPES(PLUS_ONE), PRIVATE_MAX = 66, NUMBER_MAX = 256 };

extern const struct kind kinds[KIND_COUNT];

enum { HYBRID_COUNT = 0 HYBRID_TYPES(PLUS_ONE) };

extern const char *const hybrids[HYBRID_COUNT];

const struct kind *kind_named(const char *name);
const char *kind_algorithm(const struct kind *kind);

/* Whether the default provider lacks this kind. */
static inline bool kind_is_raw(const struct kind *kind)
{
    return kind->family == FAMILY_EXCHANGE || kind->family == FAMILY_SCHNORR;
}

/* Whether both halves are strings of bytes, and the module can make the public one. */
static inline bool kind_is_bytes(const struct kind *kind)
{
    return kind->family != FAMILY_EC && kind->family != FAMILY_DSA;
}

static inline bool kind_signs(const struct kind *kind)
{
    return kind->family != FAMILY_EXCHANGE && kind->family != FAMILY_X25519;
}

static inline bool kind_derives(const struct kind *kind)
{
    return !kind_signs(kind) || kind->family == FAMILY_EC;
}

/* A key as parameters, the private half first. Integers are in the machine's byte order. It points
 * into itself, so it cannot be moved. */
struct material {
    const struct kind *kind;
    uint8_t private_key[PRIVATE_MAX];
    uint8_t numbers[4][NUMBER_MAX];
    OSSL_PARAM params[6];
};

/* The same seed gives the same key. The public half of a key of bytes is left to the module. */
void material_make(struct material *material, const struct kind *kind, unsigned seed);

/* The order of the group of a key that signs, for BN_free(). */
BIGNUM *kind_order(const struct kind *kind);

/* These return NULL on failure. */
EVP_PKEY *key_from_params(OSSL_LIB_CTX *libctx, const char *algorithm, int selection,
                          const OSSL_PARAM params[]);
EVP_PKEY *key_import(OSSL_LIB_CTX *libctx, const struct material *material);
EVP_PKEY *key_generate(OSSL_LIB_CTX *libctx, const struct material *like);
EVP_PKEY *key_generate_named(OSSL_LIB_CTX *libctx, const char *algorithm);

/* The key of material_make(). */
EVP_PKEY *key_of(OSSL_LIB_CTX *libctx, const struct kind *kind, unsigned seed);

#endif
