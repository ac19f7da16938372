#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "checks.h"
#include "common/messages.h"
#include "common/module.h"

enum { SECRET_LEN = 32 };

/* Returns the context that derived the secret, or NULL. */
static EVP_PKEY_CTX *derive(unsigned char *secret, EVP_PKEY *key, EVP_PKEY *peer, const char *query)
{
    EVP_PKEY_CTX *ctx = key != NULL ? EVP_PKEY_CTX_new_from_pkey(NULL, key, query) : NULL;
    size_t len = SECRET_LEN;

    if (ctx != NULL && peer != NULL && EVP_PKEY_derive_init(ctx) > 0
        && EVP_PKEY_derive_set_peer(ctx, peer) > 0 && EVP_PKEY_derive(ctx, secret, &len) > 0)
        return ctx;
    EVP_PKEY_CTX_free(ctx);
    return NULL;
}

void check_exchange(void)
{
    unsigned char secret[SECRET_LEN], expected[SECRET_LEN];
    int native = 1;
    OSSL_PARAM request[] = {OSSL_PARAM_int("fastec-native", &native), OSSL_PARAM_END};
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "X25519");
    EVP_PKEY *peer = EVP_PKEY_Q_keygen(NULL, "provider=default", "X25519");
    EVP_PKEY_CTX *ctx = derive(secret, key, peer, NULL);
    EVP_PKEY_CTX *judge = derive(expected, peer, key, "provider=default");

    if (ctx != NULL && judge != NULL && memcmp(secret, expected, SECRET_LEN) == 0) {
        EVP_PKEY_CTX_get_params(ctx, request);
        report("exchange", "X25519 by %s%s", provider_name(EVP_PKEY_CTX_get0_provider(ctx)),
               native ? "" : ", which forwards to the default provider");
    } else {
        problem("X25519 does not agree with the default provider's: %s", first_error());
        cure("do not use this build on this machine; `backend = portable` shows if the CPU is why");
    }
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_CTX_free(judge);
    EVP_PKEY_free(key);
    EVP_PKEY_free(peer);
}
