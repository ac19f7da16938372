/* OpenSSL's KEM interface to a hybrid key. */
#include <openssl/crypto.h>

#include "alg/own/raw/raw.h"
#include "hybrid.h"
#include "support/error.h"
#include "support/trace.h"

struct kem {
    struct provider *provider;
    struct hybrid_key *key;
};

static void *context_new(void *provctx)
{
    struct kem *kem = allocate(provctx, sizeof *kem);

    if (kem != NULL)
        kem->provider = provctx;
    return kem;
}

static void hold(struct kem *kem, struct hybrid_key *key)
{
    if (key != NULL)
        atomic_fetch_add(&key->references, 1);
    hybrid_key_free(kem->key);
    kem->key = key;
}

static void context_free(void *ctx)
{
    hold(ctx, NULL);
    OPENSSL_free(ctx);
}

static void *context_dup(void *ctx)
{
    const struct kem *kem = ctx;
    struct kem *copy = context_new(kem->provider);

    if (copy != NULL)
        hold(copy, kem->key);
    return copy;
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    const struct kem *kem = ctx;

    return kem->key->type->algorithm.is_dropin || raw_refuse_ikme(kem->provider, params);
}

static int init(struct kem *kem, struct hybrid_key *key, bool has_half, const OSSL_PARAM params[])
{
    if (!has_half)
        return RAISE(kem->provider, REASON(PROV, PROV_R_MISSING_KEY),
                     "the hybrid key lacks a needed half");
    hold(kem, key);
    return set_params(kem, params);
}

static int encapsulate_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    struct hybrid_key *key = provkey;

    return init(ctx, key, key != NULL && key->has_public, params);
}

static int decapsulate_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    struct hybrid_key *key = provkey;

    return init(ctx, key, key != NULL && key->curve_private != NULL, params);
}

/* Checks that `len` bytes fit an output, and then replaces its size with that. */
static bool check_and_set_size(const struct kem *kem, size_t *size, size_t len)
{
    if (size == NULL)
        return RAISE(kem->provider, REASON(PROV, LATER_R_NULL_LENGTH_POINTER), "no size given");
    if (!check_room(kem->provider, *size, len))
        return false;
    *size = len;
    return true;
}

static int encapsulate(void *ctx, unsigned char *out, size_t *out_len, unsigned char *secret,
                       size_t *secret_len)
{
    const struct kem *kem = ctx;

    if (out == NULL) {
        if (out_len != NULL)
            *out_len = sizeof(struct hybrid_ciphertext);
        if (secret_len != NULL)
            *secret_len = sizeof(struct hybrid_secret);
        return out_len != NULL || secret_len != NULL;
    }
    if (secret == NULL)
        return RAISE(kem->provider, REASON(PROV, LATER_R_NULL_OUTPUT_BUFFER),
                     "no buffer for the secret");
    if (!check_and_set_size(kem, out_len, sizeof(struct hybrid_ciphertext))
        || !check_and_set_size(kem, secret_len, sizeof(struct hybrid_secret)))
        return 0;
    trace(kem->provider, "encapsulate", hybrid_key_name(kem->key), "", NATIVE);
    return hybrid_encapsulate(kem->key, (struct hybrid_ciphertext *)out,
                              (struct hybrid_secret *)secret);
}

/* Here the default provider takes a missing size to be large enough. */
static int decapsulate(void *ctx, unsigned char *secret, size_t *secret_len,
                       const unsigned char *in, size_t len)
{
    const struct kem *kem = ctx;

    if (secret == NULL) {
        if (secret_len != NULL)
            *secret_len = sizeof(struct hybrid_secret);
        return secret_len != NULL;
    }
    if (secret_len != NULL && !check_and_set_size(kem, secret_len, sizeof(struct hybrid_secret)))
        return 0;
    if (len != sizeof(struct hybrid_ciphertext))
        return RAISE(kem->provider, REASON(PROV, LATER_R_WRONG_CIPHERTEXT_SIZE),
                     "%s ciphertext: wrong length", hybrid_key_name(kem->key));
    trace(kem->provider, "decapsulate", hybrid_key_name(kem->key), "", NATIVE);
    return hybrid_decapsulate(kem->key, (struct hybrid_secret *)secret,
                              (const struct hybrid_ciphertext *)in);
}

// clang-format off
#define KEM_FUNCTIONS                                                                              \
    DISPATCH(KEM_NEWCTX, context_new),                                                             \
    DISPATCH(KEM_FREECTX, context_free),                                                           \
    DISPATCH(KEM_ENCAPSULATE_INIT, encapsulate_init),                                              \
    DISPATCH(KEM_ENCAPSULATE, encapsulate),                                                        \
    DISPATCH(KEM_DECAPSULATE_INIT, decapsulate_init),                                              \
    DISPATCH(KEM_DECAPSULATE, decapsulate),                                                        \
    DISPATCH(KEM_SET_CTX_PARAMS, set_params),                                                      \
    DISPATCH(KEM_SETTABLE_CTX_PARAMS, raw_kem_settable_params),                                    \
    DISPATCH_END
// clang-format on

const OSSL_DISPATCH hybrid_own_kem[] = {DISPATCH(KEM_DUPCTX, context_dup), KEM_FUNCTIONS};
const OSSL_DISPATCH hybrid_dropin_kem[] = {KEM_FUNCTIONS};
