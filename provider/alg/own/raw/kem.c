/* An exchange seen as a KEM: the ciphertext is a fresh public key, and the secret is a hash of the
 * exchange's output and both public keys. */
#include <openssl/evp.h>
#include <string.h>

#include "alg/own/kem.h"
#include "fastec/source.h"
#include "raw.h"
#include "support/error.h"

struct agreement {
    const struct raw_key *recipient;
    const EVP_MD *sha256;
    uint8_t *fresh; /* where to write a new ciphertext, or NULL to read the given one */
    const uint8_t *ciphertext;
    uint8_t *secret;
};

/* Runs under fastec_call_and_wipe(), which erases `output` and what the hash leaves of it. */
static bool agree(void *state)
{
    static const char label[] = "/v1/kem";
    const struct agreement *job = state;
    const struct raw_key *recipient = job->recipient;
    const size_t public_len = recipient->group->public_len;
    const char *name = raw_key_name(recipient);
    uint8_t output[FASTEC_SECRET_MAX];
    EVP_MD_CTX *hash = NULL;
    bool ok =
        (job->fresh != NULL ? raw_key_exchange_fresh(recipient, job->fresh, output)
                            : raw_key_exchange(recipient, output, job->ciphertext, public_len))
        && digest_start(recipient->provider, &hash, job->sha256)
        && EVP_DigestUpdate(hash, name, strlen(name))
        && EVP_DigestUpdate(hash, label, strlen(label))
        && EVP_DigestUpdate(hash, output, recipient->group->secret_len)
        && EVP_DigestUpdate(hash, job->ciphertext, public_len)
        && EVP_DigestUpdate(hash, recipient->public_key, public_len)
        && EVP_DigestFinal_ex(hash, job->secret, NULL);

    EVP_MD_CTX_free(hash);
    return ok;
}

static bool run(struct agreement job)
{
    job.sha256 = digest_common(job.recipient->provider, DIGEST_SHA256);
    return job.sha256 != NULL && fastec_call_and_wipe(agree, &job);
}

static bool encapsulate(const void *key, uint8_t *ciphertext, uint8_t *secret)
{
    return run((struct agreement){
        .recipient = key, .fresh = ciphertext, .ciphertext = ciphertext, .secret = secret});
}

static size_t ciphertext_len(const void *key)
{
    return ((const struct raw_key *)key)->group->public_len;
}

static bool decapsulate(const void *key, uint8_t *secret, const uint8_t *ciphertext)
{
    return run((struct agreement){.recipient = key, .ciphertext = ciphertext, .secret = secret});
}

static const char *name_of(const void *key)
{
    return raw_key_name(key);
}

static void hold(void **slot, void *key)
{
    struct raw_key *held = *slot;

    raw_key_hold(&held, key);
    *slot = held;
}

static void *context_new(void *provctx)
{
    static const struct kem_scheme scheme = {name_of, ciphertext_len, 32,
                                             hold,    encapsulate,    decapsulate};

    return kem_new(provctx, &scheme);
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return (key == NULL || raw_key_check_current(key)) && kem_init(ctx, key, params);
}

const OSSL_DISPATCH raw_kem_functions[] = {DISPATCH(KEM_NEWCTX, context_new), KEM_FUNCTIONS(init)};
