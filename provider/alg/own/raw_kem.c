/* An exchange seen as a KEM: the ciphertext is a fresh public key, and the secret is a hash of the
 * exchange's output and both public keys. */
#include <openssl/evp.h>
#include <string.h>

#include "error.h"
#include "kem.h"
#include "raw.h"

static bool hash_secret(const struct raw_key *recipient, uint8_t *secret, const uint8_t *output,
                        const uint8_t *ciphertext)
{
    static const char label[] = "/v1/kem";
    struct provider *provider = recipient->provider;
    const char *name = raw_key_name(recipient);
    EVP_MD_CTX *hash = NULL;
    bool ok = digest_start(provider, &hash, digest_common(provider, DIGEST_SHA256))
              && EVP_DigestUpdate(hash, name, strlen(name))
              && EVP_DigestUpdate(hash, label, strlen(label))
              && EVP_DigestUpdate(hash, output, recipient->group->secret_len)
              && EVP_DigestUpdate(hash, ciphertext, recipient->group->public_len)
              && EVP_DigestUpdate(hash, recipient->public_key, recipient->group->public_len)
              && EVP_DigestFinal_ex(hash, secret, NULL);

    EVP_MD_CTX_free(hash);
    return ok;
}

static bool encapsulate(const void *key, uint8_t *ciphertext, uint8_t *secret)
{
    uint8_t output[FASTEC_SECRET_MAX];
    bool ok = raw_key_exchange_fresh(key, ciphertext, output)
              && hash_secret(key, secret, output, ciphertext);

    OPENSSL_cleanse(output, sizeof output);
    return ok;
}

static size_t ciphertext_len(const void *key)
{
    return ((const struct raw_key *)key)->group->public_len;
}

static bool decapsulate(const void *key, uint8_t *secret, const uint8_t *ciphertext)
{
    uint8_t output[FASTEC_SECRET_MAX];
    bool ok = raw_key_exchange(key, output, ciphertext, ciphertext_len(key))
              && hash_secret(key, secret, output, ciphertext);

    OPENSSL_cleanse(output, sizeof output);
    return ok;
}

static const char *name_of(const void *key)
{
    return raw_key_name(key);
}

static void *context_new(void *provctx)
{
    static const struct kem_scheme scheme = {name_of, ciphertext_len, 32, encapsulate, decapsulate};

    return kem_new(provctx, &scheme);
}

const OSSL_DISPATCH raw_kem_functions[] = {DISPATCH(KEM_NEWCTX, context_new), KEM_FUNCTIONS};
