#include "contender.h"

#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/provider.h>
#include <string.h>

static bool serves(const struct contender *contender, const EVP_PKEY_CTX *ctx)
{
    const OSSL_PROVIDER *provider = EVP_PKEY_CTX_get0_provider(ctx);

    return provider != NULL && strcmp(OSSL_PROVIDER_get0_name(provider), contender->provider) == 0;
}

static EVP_PKEY_CTX *context_of(const struct contender *contender, EVP_PKEY *key)
{
    return key != NULL ? EVP_PKEY_CTX_new_from_pkey(contender->libctx, key, NULL) : NULL;
}

/* Runs key generation, and frees the context. */
static EVP_PKEY *generate(EVP_PKEY_CTX *ctx, const char *curve)
{
    EVP_PKEY *key = NULL;

    if (ctx != NULL && EVP_PKEY_keygen_init(ctx) > 0
        && (curve == NULL || EVP_PKEY_CTX_set_group_name(ctx, curve) > 0))
        EVP_PKEY_keygen(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

static EVP_PKEY *generate_from_file(const struct contender *contender)
{
    BIO *file = BIO_new_file(contender->group, "r");
    EVP_PKEY *domain =
        file != NULL ? PEM_read_bio_Parameters_ex(file, NULL, contender->libctx, NULL) : NULL;
    EVP_PKEY *key = generate(context_of(contender, domain), NULL);

    EVP_PKEY_free(domain);
    BIO_free(file);
    return key;
}

EVP_PKEY *contender_generate(const struct contender *contender, EVP_PKEY *sibling)
{
    if (strcmp(contender->key_type, "DSA") != 0)
        return generate(EVP_PKEY_CTX_new_from_name(contender->libctx, contender->key_type, NULL),
                        contender->group);
    return sibling != NULL ? generate(context_of(contender, sibling), NULL)
                           : generate_from_file(contender);
}

bool contender_export(struct bytes *share, EVP_PKEY *key)
{
    unsigned char *encoded = NULL;

    share->len = key != NULL ? EVP_PKEY_get1_encoded_public_key(key, &encoded) : 0;

    const bool ok = share->len > 0 && share->len <= BYTES_MAX;

    if (ok)
        memcpy(share->data, encoded, share->len);
    OPENSSL_free(encoded);
    return ok;
}

EVP_PKEY *contender_import(const struct bytes *share, const EVP_PKEY *sibling)
{
    EVP_PKEY *key = EVP_PKEY_new();

    if (key != NULL && EVP_PKEY_copy_parameters(key, sibling) > 0
        && EVP_PKEY_set1_encoded_public_key(key, share->data, share->len) > 0)
        return key;
    EVP_PKEY_free(key);
    return NULL;
}

EVP_PKEY_CTX *contender_pair(const struct contender *contender, EVP_PKEY *key, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *ctx = context_of(contender, key);

    if (ctx != NULL && peer != NULL && EVP_PKEY_derive_init(ctx) > 0 && serves(contender, ctx)
        && EVP_PKEY_derive_set_peer(ctx, peer) > 0)
        return ctx;
    EVP_PKEY_CTX_free(ctx);
    return NULL;
}

bool contender_derive(struct bytes *secret, EVP_PKEY_CTX *pair)
{
    secret->len = BYTES_MAX;
    return pair != NULL && EVP_PKEY_derive(pair, secret->data, &secret->len) > 0;
}

bool contender_encapsulate(const struct contender *contender, struct bytes *ciphertext,
                           struct bytes *secret, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *ctx = context_of(contender, peer);

    ciphertext->len = secret->len = BYTES_MAX;

    const bool ok =
        ctx != NULL && EVP_PKEY_encapsulate_init(ctx, NULL) > 0 && serves(contender, ctx)
        && EVP_PKEY_encapsulate(ctx, ciphertext->data, &ciphertext->len, secret->data, &secret->len)
               > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

bool contender_decapsulate(const struct contender *contender, struct bytes *secret,
                           const struct bytes *ciphertext, EVP_PKEY *key)
{
    EVP_PKEY_CTX *ctx = context_of(contender, key);

    secret->len = BYTES_MAX;

    const bool ok =
        ctx != NULL && EVP_PKEY_decapsulate_init(ctx, NULL) > 0 && serves(contender, ctx)
        && EVP_PKEY_decapsulate(ctx, secret->data, &secret->len, ciphertext->data, ciphertext->len)
               > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok;
}

static const char *digest_of(const struct contender *contender)
{
    return contender->group != NULL ? "SHA256" : NULL;
}

bool contender_sign(const struct contender *contender, struct bytes *signature, EVP_PKEY *key,
                    size_t number)
{
    unsigned char message[MESSAGE_LEN] = {0};
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    EVP_PKEY_CTX *ctx = NULL;

    memcpy(message, &number, sizeof number);
    signature->len = BYTES_MAX;

    const bool ok =
        md != NULL
        && EVP_DigestSignInit_ex(md, &ctx, digest_of(contender), contender->libctx, NULL, key, NULL)
               > 0
        && serves(contender, ctx)
        && EVP_DigestSign(md, signature->data, &signature->len, message, sizeof message) > 0;

    EVP_MD_CTX_free(md);
    return ok;
}

bool contender_verify(const struct contender *contender, const struct bytes *signature,
                      EVP_PKEY *key, size_t number)
{
    unsigned char message[MESSAGE_LEN] = {0};
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    EVP_PKEY_CTX *ctx = NULL;

    memcpy(message, &number, sizeof number);

    const bool ok =
        md != NULL
        && EVP_DigestVerifyInit_ex(md, &ctx, digest_of(contender), contender->libctx, NULL, key,
                                   NULL)
               > 0
        && serves(contender, ctx)
        && EVP_DigestVerify(md, signature->data, signature->len, message, sizeof message) == 1;

    EVP_MD_CTX_free(md);
    return ok;
}
