#include "server.h"

#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <string.h>

#include "handshake.h"

enum { ROUNDS = 100 };

static bool add_certificate(SSL_CTX *server, OSSL_LIB_CTX *libctx)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-256");
    X509 *certificate = X509_new_ex(libctx, NULL);
    const bool ok =
        key != NULL && certificate != NULL && X509_gmtime_adj(X509_getm_notBefore(certificate), 0)
        && X509_gmtime_adj(X509_getm_notAfter(certificate), 0) && X509_set_pubkey(certificate, key)
        && X509_sign(certificate, key, EVP_sha256()) > 0
        && SSL_CTX_use_cert_and_key(server, certificate, key, NULL, 1);

    X509_free(certificate);
    EVP_PKEY_free(key);
    return ok;
}

static bool is_preferred(const struct contender *contender)
{
    EVP_KEYMGMT *keys = EVP_KEYMGMT_fetch(contender->libctx, contender->key_type, NULL);
    const char *name = keys != NULL ? OSSL_PROVIDER_get0_name(EVP_KEYMGMT_get0_provider(keys)) : "";
    const bool is = strcmp(name, contender->provider) == 0;

    EVP_KEYMGMT_free(keys);
    return is;
}

bool time_servers(struct contender pair[2])
{
    struct link links[2] = {0};
    bool ok = true;

    for (size_t i = 0; i < 2; i++) {
        for (enum end end = CLIENT; end < ENDS; end++)
            links[i].ends[end] = handshake_context(pair[i].libctx, pair[i].key_type);
        ok = ok && is_preferred(&pair[i]) && links[i].ends[CLIENT] != NULL
             && links[i].ends[SERVER] != NULL
             && add_certificate(links[i].ends[SERVER], pair[i].libctx);
    }
    ok = ok && handshake_race(links, 2, SERVER, ROUNDS);
    for (size_t i = 0; i < 2; i++) {
        pair[i].ns = links[i].ns;
        SSL_CTX_free(links[i].ends[CLIENT]);
        SSL_CTX_free(links[i].ends[SERVER]);
    }
    return ok;
}
