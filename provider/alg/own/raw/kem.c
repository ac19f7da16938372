/* An exchange seen as a KEM: the ciphertext is a fresh public key, and the secret is a hash of the
 * exchange's output and both public keys. */
#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "fastec/source.h"
#include "raw.h"
#include "support/error.h"
#include "support/trace.h"

enum { SECRET_LEN = 32 };

struct kem {
    struct provider *provider;
    struct raw_key *key;
};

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
    const struct raw_key *key = job.recipient;

    trace(key->provider, job.fresh != NULL ? "encapsulate" : "decapsulate", raw_key_name(key), "",
          NATIVE);
    job.sha256 = digest_common(key->provider, DIGEST_SHA256);
    if (job.sha256 != NULL && fastec_call_and_wipe(agree, &job))
        return true;
    if (job.fresh != NULL)
        OPENSSL_cleanse(job.fresh, key->group->public_len);
    OPENSSL_cleanse(job.secret, SECRET_LEN);
    return false;
}

static void *context_new(void *provctx)
{
    struct kem *kem = allocate_context(provctx, sizeof *kem);

    if (kem != NULL)
        kem->provider = provctx;
    return kem;
}

static void context_free(void *ctx)
{
    raw_key_free(((struct kem *)ctx)->key);
    OPENSSL_free(ctx);
}

static void *context_dup(void *ctx)
{
    const struct kem *kem = ctx;
    struct kem *copy = context_new(kem->provider);

    if (copy != NULL)
        raw_key_hold(&copy->key, kem->key);
    return copy;
}

bool raw_refuse_ikme(const struct provider *provider, const OSSL_PARAM params[])
{
    return OSSL_PARAM_locate_const(params, "ikme") == NULL
           || RAISE(provider, ERROR_PARAMETER, "ikme is not supported");
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    return raw_refuse_ikme(((const struct kem *)ctx)->provider, params);
}

const OSSL_PARAM *raw_kem_settable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    (void)ctx;
    (void)provctx;
    return none;
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct kem *kem = ctx;

    if (key == NULL)
        return RAISE(kem->provider, ERROR_KEY, "no key given");
    if (!raw_key_check_current(key))
        return 0;
    raw_key_hold(&kem->key, key);
    return set_params(kem, params);
}

/* Callers may give no size for a buffer that they know to be large enough. */
static bool fits(const struct kem *kem, const size_t *size, size_t needed)
{
    return size == NULL || check_room(kem->provider, *size, needed);
}

static void report(size_t *len, size_t value)
{
    if (len != NULL)
        *len = value;
}

static int encapsulate(void *ctx, unsigned char *out, size_t *outlen, unsigned char *secret,
                       size_t *secretlen)
{
    const struct kem *kem = ctx;
    const size_t len = kem->key->group->public_len;

    if (out != NULL) {
        if (secret == NULL)
            return RAISE(kem->provider, ERROR_BUFFER, "no buffer for the secret");
        if (!fits(kem, outlen, len) || !fits(kem, secretlen, SECRET_LEN)
            || !run(
                (struct agreement){kem->key, .fresh = out, .ciphertext = out, .secret = secret}))
            return 0;
    }
    report(outlen, len);
    report(secretlen, SECRET_LEN);
    return 1;
}

static int decapsulate(void *ctx, unsigned char *out, size_t *outlen, const unsigned char *in,
                       size_t inlen)
{
    const struct kem *kem = ctx;

    if (out != NULL) {
        if (!fits(kem, outlen, SECRET_LEN))
            return 0;
        if (inlen != kem->key->group->public_len)
            return check_status(kem->provider, FASTEC_WRONG_LENGTH, raw_key_name(kem->key),
                                "ciphertext");
        if (!run((struct agreement){kem->key, .ciphertext = in, .secret = out}))
            return 0;
    }
    report(outlen, SECRET_LEN);
    return 1;
}

const OSSL_DISPATCH raw_kem_functions[] = {
    DISPATCH(KEM_NEWCTX, context_new),
    DISPATCH(KEM_FREECTX, context_free),
    DISPATCH(KEM_DUPCTX, context_dup),
    DISPATCH(KEM_ENCAPSULATE_INIT, init),
    DISPATCH(KEM_ENCAPSULATE, encapsulate),
    DISPATCH(KEM_DECAPSULATE_INIT, init),
    DISPATCH(KEM_DECAPSULATE, decapsulate),
    DISPATCH(KEM_SET_CTX_PARAMS, set_params),
    DISPATCH(KEM_SETTABLE_CTX_PARAMS, raw_kem_settable_params),
    DISPATCH_END,
};
