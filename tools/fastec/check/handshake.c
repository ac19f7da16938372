/* Who does the rest of a TLS 1.3 handshake, and whether the results are right. */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <string.h>

#include "checks.h"
#include "common/messages.h"
#include "common/module.h"

#define STOCK "provider=default"

enum { SHARE_MAX = 1216, SECRET_LEN = 64 };

static bool has_group(const char *group, const char *query)
{
    EVP_KEYMGMT *keys = EVP_KEYMGMT_fetch(NULL, group, query);

    EVP_KEYMGMT_free(keys);
    ERR_clear_error();
    return keys != NULL;
}

static EVP_PKEY *generate(const char *group, const char *query)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, group, query);
    EVP_PKEY *key = NULL;

    if (ctx != NULL && EVP_PKEY_keygen_init(ctx) > 0)
        EVP_PKEY_generate(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

static EVP_PKEY_CTX *context_of(EVP_PKEY *key, const char *query)
{
    return key != NULL ? EVP_PKEY_CTX_new_from_pkey(NULL, key, query) : NULL;
}

/* Whether a client and a server, each under its query, get the same secret. */
static bool ends_agree(const char *group, const char *client_query, const char *server_query)
{
    unsigned char share[SHARE_MAX], sent[SECRET_LEN], received[SECRET_LEN];
    size_t len = 0, secret_len = SECRET_LEN;
    EVP_PKEY *key = generate(group, client_query), *peer = NULL;

    if (EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, share,
                                        sizeof share, &len))
        peer = EVP_PKEY_new_raw_public_key_ex(NULL, group, server_query, share, len);

    EVP_PKEY_CTX *client = context_of(key, client_query), *server = context_of(peer, server_query);
    const bool ok = client != NULL && server != NULL && EVP_PKEY_encapsulate_init(server, NULL) > 0
                    && EVP_PKEY_encapsulate(server, share, &len, sent, &secret_len) > 0
                    && EVP_PKEY_decapsulate_init(client, NULL) > 0
                    && EVP_PKEY_decapsulate(client, received, &secret_len, share, len) > 0
                    && memcmp(sent, received, SECRET_LEN) == 0;

    EVP_PKEY_CTX_free(client);
    EVP_PKEY_CTX_free(server);
    EVP_PKEY_free(key);
    EVP_PKEY_free(peer);
    return ok;
}

static void check_hybrid(const char *group)
{
    const char *other = has_group(group, STOCK) ? STOCK : NULL;
    EVP_KEYMGMT *keys = has_group(group, NULL) ? EVP_KEYMGMT_fetch(NULL, group, NULL) : NULL;

    if (keys == NULL)
        return;
    if (ends_agree(group, NULL, other) && ends_agree(group, other, NULL)) {
        report("hybrid", "%s by %s", group, provider_name(EVP_KEYMGMT_get0_provider(keys)));
    } else {
        problem("the two ends of %s do not agree: %s", group, first_error());
        cure(BAD_BUILD);
    }
    EVP_KEYMGMT_free(keys);
}

/* Returns the name of the provider that did it, or NULL. */
static const char *derive_iv(unsigned char iv[12], const char *query)
{
    int mode = EVP_KDF_HKDF_MODE_EXPAND_ONLY;
    unsigned char secret[48] = "secret";
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_KDF_PARAM_MODE, &mode),
        OSSL_PARAM_utf8_string(OSSL_KDF_PARAM_DIGEST, (char[]){"SHA384"}, 6),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, secret, sizeof secret),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_PREFIX, (char[]){"tls13 "}, 6),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_LABEL, (char[]){"iv"}, 2),
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(NULL, OSSL_KDF_NAME_TLS1_3_KDF, query);
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    const char *by = ctx != NULL && EVP_KDF_derive(ctx, iv, 12, params) > 0
                         ? provider_name(EVP_KDF_get0_provider(kdf))
                         : NULL;

    EVP_KDF_CTX_free(ctx);
    EVP_KDF_free(kdf);
    return by;
}

void check_handshake(void)
{
    unsigned char iv[12], expected[12];

    check_hybrid("X25519MLKEM768");
    check_hybrid("GLS254MLKEM768");

    const char *by = derive_iv(iv, NULL);

    if (by != NULL && derive_iv(expected, STOCK) != NULL && memcmp(iv, expected, sizeof iv) == 0) {
        report("key schedule", OSSL_KDF_NAME_TLS1_3_KDF " by %s", by);
    } else {
        problem(OSSL_KDF_NAME_TLS1_3_KDF " does not agree with the default provider's: %s",
                first_error());
        cure(BAD_BUILD);
    }
}
