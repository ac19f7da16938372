/* Old and unusual calls that need a process of their own.
 *
 * usage: host_legacy default-methods | late-secure-heap | changed-key
 *
 * It is also linked with a static libcrypto, whose state the module cannot see. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/core_names.h>
#include <openssl/dsa.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <stdio.h>
#include <string.h>

#include "operations.h"

enum { ENOUGH_FOR_A_TABLE = 40, X25519_LEN = 32 };

static int device_calls;

static DSA_SIG *device_sign_dsa(const unsigned char *digest, int len, DSA *key)
{
    device_calls++;
    return DSA_meth_get_sign(DSA_OpenSSL())(digest, len, key);
}

static ECDSA_SIG *device_sign_ec(const unsigned char *digest, int len, const BIGNUM *inverse,
                                 const BIGNUM *r, EC_KEY *key)
{
    __typeof__(device_sign_ec) *builtin;

    device_calls++;
    EC_KEY_METHOD_get_sign(EC_KEY_OpenSSL(), NULL, NULL, &builtin);
    return builtin(digest, len, inverse, r, key);
}

/* Every signature with a placeholder for a private half must reach the device. */
static void default_methods(OSSL_LIB_CTX *libctx)
{
    static struct material material;
    static struct bytes signature;
    DSA_METHOD *dsa = DSA_meth_dup(DSA_OpenSSL());
    EC_KEY_METHOD *ec = EC_KEY_METHOD_new(EC_KEY_OpenSSL());
    int (*sign)(int, const unsigned char *, int, unsigned char *, unsigned *, const BIGNUM *,
                const BIGNUM *, EC_KEY *);
    int (*setup)(EC_KEY *, BN_CTX *, BIGNUM **, BIGNUM **);
    const char *const names[] = {"DSA", "prime256v1"};

    REQUIRE(dsa != NULL && ec != NULL && DSA_meth_set_sign(dsa, device_sign_dsa));
    EC_KEY_METHOD_get_sign(ec, &sign, &setup, NULL);
    EC_KEY_METHOD_set_sign(ec, sign, setup, device_sign_ec);
    EC_KEY_set_default_method(ec);
    for (size_t i = 0; i < COUNT(names); i++) {
        material_make(&material, kind_named(names[i]), 1);
        material.private_key[1] ^= 1;
        DSA_set_default_method(dsa);

        EVP_PKEY *key = key_import(libctx, &material);

        /* Stock calls a DSA key's method only if it is not the default, as an ENGINE's is not. */
        DSA_set_default_method(DSA_OpenSSL());
        REQUIRE(key != NULL && host_is_ours(key));
        for (device_calls = 0; device_calls < ENOUGH_FOR_A_TABLE;) {
            const int before = device_calls;

            REQUIRE(op_sign(&signature, libctx, key, "", 0, HEDGED) && device_calls == before + 1);
        }
        EVP_PKEY_free(key);
    }
    DSA_meth_free(dsa);
}

/* Stock frees an X25519 private half with the wrong function if that is in the secure heap. */
static void late_secure_heap(OSSL_LIB_CTX *libctx)
{
    static struct bytes point, secret;
    EVP_PKEY *key = key_of(libctx, kind_named("X25519"), 1);
    EVP_PKEY *small = key_from_params(
        libctx, "X25519", EVP_PKEY_PUBLIC_KEY,
        (OSSL_PARAM[]){OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point.data, X25519_LEN),
                       OSSL_PARAM_END});
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    REQUIRE(ctx != NULL && small != NULL && CRYPTO_secure_malloc_init(1 << 14, 16));
    /* A call that is forwarded gives the key a twin. */
    REQUIRE(EVP_PKEY_derive_init(ctx) > 0 && EVP_PKEY_derive_set_peer_ex(ctx, small, 0) > 0);
    secret.len = 1;
    REQUIRE(EVP_PKEY_derive(ctx, secret.data, &secret.len) <= 0);
    EVP_PKEY_CTX_free(ctx);
    REQUIRE(EVP_PKEY_set1_encoded_public_key(key, point.data, X25519_LEN));
    REQUIRE(CRYPTO_secure_used() == 0);
    EVP_PKEY_free(key);
    EVP_PKEY_free(small);
}

static void changed_key(OSSL_LIB_CTX *libctx)
{
    const uint8_t new[X25519_LEN] = {9};
    uint8_t read[X25519_LEN];
    size_t len = sizeof read;
    EVP_PKEY *key = key_of(libctx, kind_named("X25519"), 1);

    REQUIRE(key != NULL && host_is_ours(key) && EVP_PKEY_get_raw_public_key(key, read, &len));
    REQUIRE(EVP_PKEY_set1_encoded_public_key(key, new, sizeof new));
    REQUIRE(EVP_PKEY_get_raw_public_key(key, read, &len) && memcmp(read, new, len) == 0);
    EVP_PKEY_free(key);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);

    OSSL_LIB_CTX *libctx = host_open(ALL_NATIVE);

    if (strcmp(argv[1], "default-methods") == 0)
        default_methods(libctx);
    else if (strcmp(argv[1], "late-secure-heap") == 0)
        late_secure_heap(libctx);
    else
        changed_key(libctx);
    OSSL_LIB_CTX_free(libctx);
    printf("%s done\n", argv[1]);
    return 0;
}
