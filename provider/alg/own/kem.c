#include "kem.h"

#include <openssl/crypto.h>
#include <openssl/params.h>

#include "support/copies.h"
#include "support/error.h"
#include "support/trace.h"

struct kem {
    struct provider *provider;
    const struct kem_scheme *scheme;
    void *key;
};

void *kem_new(struct provider *provider, const struct kem_scheme *scheme)
{
    struct kem *kem = allocate_context(provider, sizeof *kem);

    if (kem != NULL)
        *kem = (struct kem){provider, scheme, NULL};
    return kem;
}

void kem_free(void *ctx)
{
    struct kem *kem = ctx;

    kem->scheme->hold(&kem->key, NULL);
    OPENSSL_free(kem);
}

void *kem_dup(void *ctx)
{
    const struct kem *kem = ctx;
    struct kem *copy = kem_new(kem->provider, kem->scheme);

    if (copy != NULL)
        copy->scheme->hold(&copy->key, kem->key);
    return copy;
}

/* Ignoring `ikme` would give a random result to a caller who counts on a fixed one. */
int kem_set_params(void *ctx, const OSSL_PARAM params[])
{
    const struct kem *kem = ctx;

    return OSSL_PARAM_locate_const(params, "ikme") == NULL
           || RAISE(kem->provider, ERROR_PARAMETER, "ikme is not supported");
}

const OSSL_PARAM *kem_settable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    (void)ctx;
    (void)provctx;
    return none;
}

int kem_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    struct kem *kem = ctx;

    kem->scheme->hold(&kem->key, provkey);
    if (provkey == NULL)
        return RAISE(kem->provider, ERROR_KEY, "no key given");
    return kem_set_params(kem, params);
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

int kem_encapsulate(void *ctx, unsigned char *out, size_t *outlen, unsigned char *secret,
                    size_t *secretlen)
{
    const struct kem *kem = ctx;
    const struct kem_scheme *scheme = kem->scheme;
    size_t ciphertext_len = scheme->ciphertext_len(kem->key);

    if (out != NULL) {
        if (secret == NULL)
            return RAISE(kem->provider, ERROR_BUFFER, "no buffer for the secret");
        if (!fits(kem, outlen, ciphertext_len) || !fits(kem, secretlen, scheme->secret_len))
            return 0;
        trace(kem->provider, "encapsulate", scheme->name(kem->key), "", NATIVE);
        if (!scheme->encapsulate(kem->key, out, secret)) {
            OPENSSL_cleanse(out, ciphertext_len);
            OPENSSL_cleanse(secret, scheme->secret_len);
            return 0;
        }
    }
    report(outlen, ciphertext_len);
    report(secretlen, scheme->secret_len);
    return 1;
}

int kem_decapsulate(void *ctx, unsigned char *out, size_t *outlen, const unsigned char *in,
                    size_t inlen)
{
    const struct kem *kem = ctx;
    const struct kem_scheme *scheme = kem->scheme;

    if (out != NULL) {
        if (!fits(kem, outlen, scheme->secret_len))
            return 0;
        if (inlen != scheme->ciphertext_len(kem->key))
            return check_status(kem->provider, FASTEC_WRONG_LENGTH, scheme->name(kem->key),
                                "ciphertext");
        trace(kem->provider, "decapsulate", scheme->name(kem->key), "", NATIVE);
        if (!scheme->decapsulate(kem->key, out, in)) {
            OPENSSL_cleanse(out, scheme->secret_len);
            return 0;
        }
    }
    report(outlen, scheme->secret_len);
    return 1;
}
