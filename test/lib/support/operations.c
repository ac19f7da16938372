#include "operations.h"

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/kdf.h>
#include <string.h>

bool bytes_equal(const struct bytes *a, const struct bytes *b)
{
    return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

static size_t *room(struct bytes *bytes)
{
    bytes->len = sizeof bytes->data;
    return &bytes->len;
}

bool op_sign(struct bytes *signature, OSSL_LIB_CTX *libctx, EVP_PKEY *key, const void *message,
             size_t len, enum nonce_type nonce_type)
{
    return op_sign_with("SHA256", signature, libctx, key, message, len, nonce_type);
}

bool op_sign_with(const char *digest, struct bytes *signature, OSSL_LIB_CTX *libctx, EVP_PKEY *key,
                  const void *message, size_t len, enum nonce_type nonce_type)
{
    const OSSL_PARAM params[] = {OSSL_PARAM_uint("nonce-type", &(unsigned){nonce_type}),
                                 OSSL_PARAM_END};
    const bool pure = EVP_PKEY_is_a(key, "ED25519");
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    bool ok = ctx != NULL
              && EVP_DigestSignInit_ex(ctx, NULL, pure ? NULL : digest, libctx, NULL, key,
                                       pure ? NULL : params)
                     > 0
              && EVP_DigestSign(ctx, signature->data, room(signature), message, len) > 0;

    EVP_MD_CTX_free(ctx);
    return ok;
}

bool op_verify(const struct bytes *signature, OSSL_LIB_CTX *libctx, EVP_PKEY *key,
               const void *message, size_t len)
{
    const char *digest = EVP_PKEY_is_a(key, "ED25519") ? NULL : "SHA256";
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    bool ok = ctx != NULL && EVP_DigestVerifyInit_ex(ctx, NULL, digest, libctx, NULL, key, NULL) > 0
              && EVP_DigestVerify(ctx, signature->data, signature->len, message, len) == 1;

    EVP_MD_CTX_free(ctx);
    return ok;
}

void op_earn_table(OSSL_LIB_CTX *libctx, EVP_PKEY *key)
{
    struct bytes signature;

    for (int i = 0; i < 64 && EVP_PKEY_is_a(key, "DSA"); i++)
        REQUIRE(op_sign(&signature, libctx, key, "", 0, HEDGED));
}

bool op_derive(struct bytes *secret, OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    bool ok = ctx != NULL && EVP_PKEY_derive_init(ctx) > 0
              && EVP_PKEY_derive_set_peer(ctx, peer) > 0
              && EVP_PKEY_derive(ctx, secret->data, room(secret)) > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

bool op_encapsulate(struct bytes *ciphertext, struct bytes *secret, OSSL_LIB_CTX *libctx,
                    EVP_PKEY *key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    bool ok =
        ctx != NULL && EVP_PKEY_encapsulate_init(ctx, NULL) > 0
        && EVP_PKEY_encapsulate(ctx, ciphertext->data, room(ciphertext), secret->data, room(secret))
               > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

bool op_decapsulate(struct bytes *secret, OSSL_LIB_CTX *libctx, EVP_PKEY *key,
                    const struct bytes *ciphertext)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    bool ok =
        ctx != NULL && EVP_PKEY_decapsulate_init(ctx, NULL) > 0
        && EVP_PKEY_decapsulate(ctx, secret->data, room(secret), ciphertext->data, ciphertext->len)
               > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

bool op_schedule(struct bytes *out, OSSL_LIB_CTX *libctx, const char *digest, const uint8_t *secret)
{
    const size_t len = strcmp(digest, "SHA256") == 0 ? 32 : 48;
    EVP_KDF *kdf = EVP_KDF_fetch(libctx, "TLS13-KDF", NULL);
    bool ok = kdf != NULL;

    for (int step = 0; ok && step < 2; step++) {
        int mode = step == 0 ? EVP_KDF_HKDF_MODE_EXTRACT_ONLY : EVP_KDF_HKDF_MODE_EXPAND_ONLY;
        const OSSL_PARAM params[] = {
            OSSL_PARAM_int("mode", &mode),
            OSSL_PARAM_utf8_string("digest", (char *)digest, strlen(digest)),
            OSSL_PARAM_octet_string("key", step == 0 ? (void *)secret : out->data, len),
            OSSL_PARAM_octet_string(step == 0 ? "salt" : "data", (void *)secret, len),
            OSSL_PARAM_octet_string("prefix", (void *)"tls13 ", 6),
            OSSL_PARAM_octet_string("label", (void *)"derived", 7),
            OSSL_PARAM_END,
        };
        EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);

        ok = ctx != NULL && EVP_KDF_derive(ctx, out->data + step * len, len, params) > 0;
        EVP_KDF_CTX_free(ctx);
    }
    out->len = 2 * len;
    EVP_KDF_free(kdf);
    return ok;
}

bool op_get(struct bytes *value, const EVP_PKEY *key, const char *name)
{
    return EVP_PKEY_get_octet_string_param(key, name, value->data, sizeof value->data, &value->len);
}

bool op_encode(struct bytes *file, const EVP_PKEY *key, int selection, const char *form,
               const char *passphrase)
{
    const char *structure =
        selection == EVP_PKEY_KEYPAIR ? "PrivateKeyInfo" : "SubjectPublicKeyInfo";
    OSSL_ENCODER_CTX *ctx = OSSL_ENCODER_CTX_new_for_pkey(
        key, selection, form, strcmp(form, "TEXT") == 0 ? NULL : structure, NULL);
    size_t left = sizeof file->data;
    bool ok = ctx != NULL
              && (passphrase == NULL
                  || (OSSL_ENCODER_CTX_set_cipher(ctx, "AES-256-CBC", NULL)
                      && OSSL_ENCODER_CTX_set_passphrase(ctx, (const unsigned char *)passphrase,
                                                         strlen(passphrase))))
              && OSSL_ENCODER_to_data(ctx, &(unsigned char *){file->data}, &left);

    file->len = sizeof file->data - left;
    OSSL_ENCODER_CTX_free(ctx);
    return ok;
}

EVP_PKEY *op_decode(OSSL_LIB_CTX *libctx, const struct bytes *file)
{
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *ctx = OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, NULL, 0, libctx, NULL);

    if (ctx != NULL)
        OSSL_DECODER_from_data(ctx, &(const unsigned char *){file->data}, &(size_t){file->len});
    OSSL_DECODER_CTX_free(ctx);
    return key;
}
