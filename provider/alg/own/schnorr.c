/* GLS254-SCHNORR. The message enters the scheme only as m, its SHA-256, so it can be streamed. */
#include "fastec/schnorr.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/x509.h>
#include <string.h>

#include "alg/cache/table_cache.h"
#include "alg/own/raw/raw.h"
#include "support/error.h"
#include "support/random.h"
#include "support/trace.h"

#define CONTEXT_STRING "context-string"

enum { DIGEST_LEN = 32, NOISE_LEN = 32 };

struct context {
    struct provider *provider;
    struct raw_key *key;
    EVP_MD_CTX *hash;
    bool hashing;       /* whether `hash` holds the start of a message */
    bool prehashed;     /* whether a digest is named, so that plain calls are given m itself */
    bool deterministic; /* whether Z is zero */

    /* For the message calls of OpenSSL 3.4, whose input is the message even if a digest is named.
     */
    bool takes_message;
    uint8_t signature[FASTEC_SCHNORR_LEN]; /* that a streamed verification will check */
    size_t signature_len;                  /* as it was given */
};

static void *context_new(void *provctx, const char *query)
{
    struct context *context = allocate_context(provctx, sizeof *context);

    (void)query;
    if (context != NULL)
        context->provider = provctx;
    return context;
}

static void context_free(void *ctx)
{
    struct context *context = ctx;

    raw_key_free(context->key);
    EVP_MD_CTX_free(context->hash);
    OPENSSL_free(context);
}

static void *context_dup(void *ctx)
{
    const struct context *context = ctx;
    struct context *copy = context_new(context->provider, NULL);

    if (copy == NULL)
        return NULL;
    if (!digest_copy(copy->provider, &copy->hash, context->hashing ? context->hash : NULL)) {
        context_free(copy);
        return NULL;
    }
    raw_key_hold(&copy->key, context->key);
    copy->takes_message = context->takes_message;
    copy->signature_len = context->signature_len;
    memcpy(copy->signature, context->signature, sizeof copy->signature);
    copy->hashing = context->hashing;
    copy->prehashed = context->prehashed;
    copy->deterministic = context->deterministic;
    return copy;
}

static bool name_digest(struct context *context, struct text name)
{
    if (name.start == NULL || (name.len != 0 && digest_identify(name) != DIGEST_SHA256))
        return RAISE(context->provider, ERROR_PARAMETER, "%s takes SHA-256 and no other digest",
                     raw_key_name(context->key));
    context->prehashed = name.len != 0;
    return true;
}

static bool keep_signature(struct context *context, const OSSL_PARAM *param)
{
    const uint8_t *bytes;

    if (!raw_find_octets(context->provider, param, SIGNATURE_PARAM, &bytes,
                         &context->signature_len))
        return false;
    if (context->signature_len == sizeof context->signature)
        memcpy(context->signature, bytes, sizeof context->signature);
    return true;
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++) {
        unsigned type;

        if (strcmp(p->key, OSSL_SIGNATURE_PARAM_DIGEST) == 0) {
            if (!name_digest(context, text_of_param(p)))
                return 0;
        } else if (strcmp(p->key, NONCE_TYPE) == 0) {
            if (!OSSL_PARAM_get_uint(p, &type) || type > NONCE_DETERMINISTIC)
                return RAISE(context->provider, ERROR_PARAMETER, NONCE_TYPE " must be 0 or 1");
            context->deterministic = type == NONCE_DETERMINISTIC;
        } else if (strcmp(p->key, SIGNATURE_PARAM) == 0) {
            if (!keep_signature(context, p))
                return 0;
        } else if (strcmp(p->key, CONTEXT_STRING) == 0) {
            return RAISE(context->provider, ERROR_PARAMETER, "%s takes no " CONTEXT_STRING,
                         raw_key_name(context->key));
        }
    }
    return 1;
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_octet_string(SIGNATURE_PARAM, NULL, 0),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };

    (void)ctx;
    (void)provctx;
    return settable;
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    const struct context *context = ctx;
    OSSL_PARAM *p = OSSL_PARAM_locate(params, NONCE_TYPE);

    if (p != NULL && !OSSL_PARAM_set_uint(p, context->deterministic))
        return 0;
    p = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID);
    if (p == NULL)
        return 1;

    X509_ALGOR *identifier = key_file_identifier(context->provider, context->key->type);
    uint8_t *der = NULL;
    int len = identifier != NULL ? i2d_X509_ALGOR(identifier, &der) : 0;
    bool ok = len > 0 && raw_answer_octets(context->provider, p, der, (size_t)len);

    OPENSSL_free(der);
    X509_ALGOR_free(identifier);
    return ok;
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };

    (void)ctx;
    (void)provctx;
    return gettable;
}

static int digest_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    if (key != NULL && !raw_key_check_current(key))
        return 0;
    if (key != NULL)
        raw_key_hold(&context->key, key);
    if (context->key == NULL)
        return RAISE(context->provider, ERROR_KEY, "no key given");
    context->hashing = context->takes_message = false;
    context->signature_len = 0;
    return name_digest(context, text_of(digest != NULL ? digest : "")) && set_params(ctx, params);
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return digest_init(ctx, NULL, key, params);
}

static int message_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    context->takes_message = init(ctx, key, params);
    return context->takes_message;
}

static int update(void *ctx, const unsigned char *data, size_t len)
{
    struct context *context = ctx;

    if (!context->hashing)
        context->hashing = digest_start(context->provider, &context->hash,
                                        digest_common(context->provider, DIGEST_SHA256));
    return context->hashing && EVP_DigestUpdate(context->hash, data, len);
}

/* Hashes these last bytes and finalises. The context can then be reused, by the core too. */
static bool finish(void *ctx, uint8_t out[DIGEST_LEN], const uint8_t *in, size_t len)
{
    struct context *context = ctx;
    bool ok = update(context, in, len) && EVP_DigestFinal_ex(context->hash, out, NULL);

    context->hashing = false;
    return ok;
}

/* m, from the last bytes of the message or from the caller's own hash of it. */
static bool take_input(struct context *context, uint8_t m[DIGEST_LEN], const uint8_t *in,
                       size_t len, bool prehashed)
{
    if (!prehashed)
        return finish(context, m, in, len);
    if (len != DIGEST_LEN)
        return check_status(context->provider, FASTEC_WRONG_LENGTH, raw_key_name(context->key),
                            "digest");
    memcpy(m, in, DIGEST_LEN);
    return true;
}

static int sign_input(struct context *context, uint8_t *signature, size_t *signature_len,
                      size_t size, const uint8_t *in, size_t len, bool prehashed)
{
    struct provider *provider = context->provider;
    const struct raw_key *key = context->key;
    uint8_t m[DIGEST_LEN], noise[NOISE_LEN] = {0};

    if (signature == NULL) {
        *signature_len = FASTEC_SCHNORR_LEN;
        return 1;
    }
    if (!raw_key_require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        || !check_room(provider, size, FASTEC_SCHNORR_LEN)
        || !take_input(context, m, in, len, prehashed)
        || !(context->deterministic || random_bytes(provider, noise, sizeof noise)))
        return 0;
    trace(provider, "sign", raw_key_name(key), "", NATIVE);

    fastec_status status = fastec_gls254_schnorr(provider->options.backends)
                               ->sign(signature, key->private_key, key->public_key, m, noise,
                                      &(struct fastec_sha256){finish, context});

    OPENSSL_cleanse(noise, sizeof noise);
    if (!check_status(provider, status, raw_key_name(key), "signing"))
        return 0;
    *signature_len = FASTEC_SCHNORR_LEN;
    return 1;
}

static int verify_input(struct context *context, const uint8_t *signature, size_t signature_len,
                        const uint8_t *in, size_t len, bool prehashed)
{
    struct provider *provider = context->provider;
    const struct raw_key *key = context->key;
    uint8_t m[DIGEST_LEN];

    if (!raw_key_require(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
        || !take_input(context, m, in, len, prehashed))
        return 0;
    if (signature_len != FASTEC_SCHNORR_LEN)
        return RAISE(provider, ERROR_SIGNATURE, "%s signature: %s", raw_key_name(key),
                     fastec_status_text(FASTEC_WRONG_LENGTH));

    const struct fastec_schnorr *core = fastec_gls254_schnorr(provider->options.backends);
    const struct table_subject subject = {core->key_tables, &key->point, key->public_key,
                                          key->group->public_len};
    const struct table_ref ref = table_get(provider->tables, FOR_VERIFYING, subject);
    const fastec_status status =
        core->verify_vartime(signature, &key->point, key->public_key, ref.table, m,
                             &(struct fastec_sha256){finish, context});

    trace(provider, "verify", raw_key_name(key), "", table_route(&ref));
    table_put(&ref, status == FASTEC_OK);
    return check_status(provider, status, raw_key_name(key), "verification");
}

static int sign(void *ctx, unsigned char *signature, size_t *signature_len, size_t size,
                const unsigned char *in, size_t len)
{
    struct context *context = ctx;

    return sign_input(context, signature, signature_len, size, in, len,
                      context->prehashed && !context->takes_message);
}

static int digest_sign(void *ctx, unsigned char *signature, size_t *signature_len, size_t size,
                       const unsigned char *in, size_t len)
{
    return sign_input(ctx, signature, signature_len, size, in, len, false);
}

static int digest_sign_final(void *ctx, unsigned char *signature, size_t *signature_len,
                             size_t size)
{
    return sign_input(ctx, signature, signature_len, size, NULL, 0, false);
}

static int verify(void *ctx, const unsigned char *signature, size_t signature_len,
                  const unsigned char *in, size_t len)
{
    struct context *context = ctx;

    return verify_input(context, signature, signature_len, in, len,
                        context->prehashed && !context->takes_message);
}

static int digest_verify(void *ctx, const unsigned char *signature, size_t signature_len,
                         const unsigned char *in, size_t len)
{
    return verify_input(ctx, signature, signature_len, in, len, false);
}

static int digest_verify_final(void *ctx, const unsigned char *signature, size_t signature_len)
{
    return verify_input(ctx, signature, signature_len, NULL, 0, false);
}

static int verify_message_final(void *ctx)
{
    struct context *context = ctx;

    return digest_verify_final(context, context->signature, context->signature_len);
}

static const char **key_types(void)
{
    static const char *names[] = {SCHNORR_NAME, NULL};

    return names;
}

const OSSL_DISPATCH schnorr_functions[] = {
    DISPATCH(SIGNATURE_NEWCTX, context_new),
    DISPATCH(SIGNATURE_FREECTX, context_free),
    DISPATCH(SIGNATURE_DUPCTX, context_dup),
    DISPATCH(SIGNATURE_SIGN_INIT, init),
    DISPATCH(SIGNATURE_SIGN, sign),
    DISPATCH(SIGNATURE_VERIFY_INIT, init),
    DISPATCH(SIGNATURE_VERIFY, verify),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, update),
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, digest_sign_final),
    DISPATCH(SIGNATURE_DIGEST_SIGN, digest_sign),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, update),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, digest_verify_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY, digest_verify),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, message_init),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, update),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, digest_sign_final),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, message_init),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, update),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, verify_message_final),
    DISPATCH(SIGNATURE_QUERY_KEY_TYPES, key_types),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, get_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, set_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, settable_params),
    DISPATCH_END,
};
