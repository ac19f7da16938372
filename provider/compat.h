/* Every difference between OpenSSL's releases that the provider knows of. */
#ifndef PROVIDER_COMPAT_H
#define PROVIDER_COMPAT_H

#include <openssl/core_dispatch.h>
#include <stdbool.h>

struct provider;

/* What a release has or does. compat.c says which releases. */
enum trait {
    HAS_NONCE_TYPE = 1 << 0,        /* without it, stock ignores NONCE_TYPE and signs at random */
    HAS_DHKEM = 1 << 1,             /* for EC and X25519 keys */
    HAS_COMPOSITES = 1 << 2,        /* signatures whose names include a digest's or a variant's */
    HAS_MLKEM = 1 << 3,             /* in the default provider */
    HAS_SECURITY_CATEGORY = 1 << 4, /* as a parameter of keys */
    HAS_DERIVE_SKEY = 1 << 5,       /* see compat_drop_skey_error() */

    /* Importing an EC private key computes its public half if that is missing. */
    COMPLETES_EC_KEYS = 1 << 6,

    /* Importing an X25519 or Ed25519 public key crashes if only a private half is given. */
    CRASHES_ON_MISSING_PUBLIC_KEY = 1 << 7,

    /* libssl keeps a TLS group only if the provider that announced it also manages its keys. */
    TIES_GROUPS_TO_KEY_MANAGERS = 1 << 8,

    /* A second call on an encoder context reads freed memory, unless the encoder is from the key's
     * own provider. */
    REUSES_FREED_ENCODER_KEY = 1 << 9,

    /* An EC_KEY or a DSA with a method of its own reaches other providers than the default one as
     * bare numbers. Earlier releases keep such a key away from all providers. */
    DROPS_KEY_METHODS = 1 << 10,

    /* An EC key's export has a compressed point, and other settings and selections than later. */
    EXPORTS_COMPRESSED_POINTS = 1 << 11,

    /* Comparing keys of two providers copies the private half too. */
    COMPARES_WHOLE_KEYS = 1 << 12,

    REPORTS_MISSING_GETTER = 1 << 13, /* see compat_lacks_getter() */

    KEEPS_MLKEM_KEYS_SECURE = 1 << 14, /* private ones, in the secure heap */
    COPIES_KDF_CONTEXTS = 1 << 15,     /* those of TLS13-KDF */
    HAS_WIDE_HYBRID_SIZE = 1 << 16,    /* X25519MLKEM768's max-size is a size_t, not an int */
};

/* The traits of the release with this version, such as "3.0.13". */
unsigned compat_traits(const char *version);

/* Whether methods that we fetched are still ours to free at teardown. From 4.1 a library context
 * frees them before its providers. */
bool compat_must_free_methods(void);

/* EVP_PKEY_derive_SKEY() first asks the exchange's provider to manage the secret key, and leaves an
 * error queued when it must turn to another. We manage none: ciphers take only their own provider's
 * keys. For the start of a derivation, this removes that error if it is the newest. */
void compat_drop_skey_error(const struct provider *provider);

/* What libcrypto does with a context whose table has no function to get parameters: it returns 0,
 * and from 4.0 raises an error. */
int compat_lacks_getter(const struct provider *provider);

/* The rest is missing from the headers of 3.0, with which the module may have been built. An
 * earlier libcrypto ignores the functions that it does not know. */

#define NONCE_TYPE "nonce-type"

enum { NONCE_HEDGED, NONCE_DETERMINISTIC };

/* NIST's category of strength against a quantum computer, or 0 for none. */
#define SECURITY_CATEGORY "security-category"

/* The signature that a streamed verification will check. */
#define SIGNATURE_PARAM "signature"

/* From 4.0 libssl gives this to every signature. It means nothing to ours. */
#define TLS_VERSION_PARAM "tls-version"

/* The default provider's reasons for errors, from 3.5. */
enum {
    LATER_R_NULL_LENGTH_POINTER = 247,
    LATER_R_NULL_OUTPUT_BUFFER = 248,
    LATER_R_WRONG_CIPHERTEXT_SIZE = 251,
};

#ifndef OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT
#define OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT 12
#define OSSL_FUNC_KEM_AUTH_DECAPSULATE_INIT 13
#endif

#ifndef OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS
#define OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS 15
#define OSSL_FUNC_KEYMGMT_GEN_GETTABLE_PARAMS 16
#endif

#ifndef OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES
#define OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES 26
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT 27
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_UPDATE 28
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_FINAL 29
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_INIT 30
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_UPDATE 31
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL 32
#endif

#endif
