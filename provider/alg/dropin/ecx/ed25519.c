/* Ed25519. A plain signature of a whole message runs natively. A context that is given a parameter
 * (an instance or a context string), or is begun in another way, moves to the default provider. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>

#include "alg/cache/table_cache.h"
#include "alg/dropin/forward/operation.h"
#include "ecx.h"
#include "support/error.h"

static const struct relay_target pure = {&ed25519_type, OSSL_OP_SIGNATURE, "ED25519", "ED25519"};

struct context {
    struct provider *provider;
    const struct fastec_curve25519 *core; /* NULL if we may not run it */
    struct wrapped_key *key;
    OSSL_FUNC_signature_sign_init_fn *begin; /* brings a relay to where we are */
    void *relay;
};

static void *context_new(void *provctx, const char *query)
{
    struct context *context = allocate(provctx, sizeof *context);

    (void)query;
    if (context != NULL)
        *context = (struct context){provctx, .core = ecx_core_with_table(provctx, &ed25519_type)};
    return context;
}

static void context_free(void *ctx)
{
    struct context *context = ctx;

    if (context->relay != NULL)
        relay_free(context->relay);
    wrapped_free(context->key);
    OPENSSL_free(context);
}

static void *context_dup(void *ctx)
{
    const struct context *context = ctx;
    struct context *copy = context_new(context->provider, NULL);

    if (copy == NULL)
        return NULL;
    wrapped_hold(&copy->key, context->key);
    copy->begin = context->begin;
    if (context->relay == NULL)
        return copy;
    copy->relay = relay_dup(context->relay);
    if (copy->relay != NULL)
        return copy;
    context_free(copy);
    return NULL;
}

static bool forward(struct context *context)
{
    if (context->relay != NULL)
        return true;

    void *relay = relay_new(context->provider, &pure, NULL);

    if (relay != NULL && context->key != NULL && context->begin(relay, context->key, NULL) <= 0)
        relay_free(relay);
    else
        context->relay = relay;
    return context->relay != NULL;
}

/* From OpenSSL 4.0 libssl tells every signature its version of TLS, which means nothing to this
 * one. */
static bool asks_nothing(const OSSL_PARAM params[])
{
    return params_empty(params) || (param_is(params, "tls-version") && params_empty(params + 1));
}

/* Whether the context has begun natively. A NULL key asks for the last one again. */
static bool begin_natively(struct context *context, OSSL_FUNC_signature_sign_init_fn *begin,
                           struct ecx_key *key, const OSSL_PARAM params[])
{
    if (context->core == NULL || context->relay != NULL || !asks_nothing(params))
        return false;
    if (key == NULL)
        return context->begin == begin;
    if (!key->has_public)
        return false;
    wrapped_hold(&context->key, &key->base);
    context->begin = begin;
    return true;
}

/* The default provider begins to sign and to verify alike. */
static int begin_digest(void *relay, void *key, const OSSL_PARAM params[])
{
    return relay_digest_sign_init(relay, NULL, key, params);
}

static int digest_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    if ((digest == NULL || *digest == '\0') && begin_natively(context, begin_digest, key, params))
        return 1;
    return forward(context) ? relay_digest_sign_init(context->relay, digest, key, params) : 0;
}

static int message_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    if (key != NULL && begin_natively(context, relay_sign_message_init, key, params))
        return 1;
    return forward(context) ? relay_sign_message_init(context->relay, key, params) : 0;
}

/* For Ed25519ph on a digest that the caller has made. */
static int prehashed_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    return forward(context) ? relay_sign_init(context->relay, key, params) : 0;
}

static int sign_or(OSSL_FUNC_signature_sign_fn *relayed, struct context *context,
                   uint8_t *signature, size_t *signature_len, size_t size, const uint8_t *message,
                   size_t len)
{
    const struct ecx_key *key = (const struct ecx_key *)context->key;

    if (context->relay != NULL || key == NULL || key->base.private_key == NULL)
        return forward(context)
               && relayed(context->relay, signature, signature_len, size, message, len) > 0;
    if (signature != NULL) {
        struct ecx_hash state = {context->provider, NULL};
        const struct fastec_sha512 hash = ecx_sha512(&state);

        if (!check_room(context->provider, size, FASTEC_ED25519_SIGNATURE_LEN))
            return 0;
        trace(context->provider, "sign", "ED25519", "", NATIVE);

        const fastec_status status = context->core->sign(signature, key->base.private_key,
                                                         key->public_key, message, len, &hash);

        EVP_MD_CTX_free(state.context);
        if (!check_status(context->provider, status, "ED25519", "signature"))
            return 0;
    }
    *signature_len = FASTEC_ED25519_SIGNATURE_LEN;
    return 1;
}

/* As in the default provider, a wrong signature leaves no error. */
static int verify_or(OSSL_FUNC_signature_verify_fn *relayed, struct context *context,
                     const uint8_t *signature, size_t signature_len, const uint8_t *message,
                     size_t len)
{
    const struct ecx_key *key = (const struct ecx_key *)context->key;
    struct ecx_hash state = {context->provider, NULL};
    const struct fastec_sha512 hash = ecx_sha512(&state);

    if (context->relay != NULL || key == NULL)
        return forward(context) ? relayed(context->relay, signature, signature_len, message, len)
                                : 0;

    const struct table_subject subject = {context->core->key_tables, key->public_key,
                                          key->public_key, FASTEC_25519_LEN};
    const struct table_loan loan = table_borrow(context->provider->tables, FOR_VERIFYING, subject);
    const fastec_status status =
        signature_len == FASTEC_ED25519_SIGNATURE_LEN
            ? context->core->verify_vartime(signature, key->public_key, loan.table, message, len,
                                            &hash)
            : FASTEC_BAD_SIGNATURE;

    trace(context->provider, "verify", "ED25519", "", table_route(&loan));
    table_return(&loan, status == FASTEC_OK);
    EVP_MD_CTX_free(state.context);
    return status != FASTEC_BAD_SIGNATURE
           && check_status(context->provider, status, "ED25519", "verification");
}

static int sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
                const unsigned char *tbs, size_t tbslen)
{
    return sign_or(relay_sign, ctx, sig, siglen, sigsize, tbs, tbslen);
}

static int digest_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
                       const unsigned char *tbs, size_t tbslen)
{
    return sign_or(relay_digest_sign, ctx, sig, siglen, sigsize, tbs, tbslen);
}

static int verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
                  size_t tbslen)
{
    return verify_or(relay_verify, ctx, sig, siglen, tbs, tbslen);
}

static int digest_verify(void *ctx, const unsigned char *sig, size_t siglen,
                         const unsigned char *tbs, size_t tbslen)
{
    return verify_or(relay_digest_verify, ctx, sig, siglen, tbs, tbslen);
}

/* Signing a certificate asks this, and must stay native. */
static int get_params(void *ctx, OSSL_PARAM params[])
{
    static const uint8_t identifier[] = {0x30, 5, 0x06, 3, 43, 101, 112};
    struct context *context = ctx;
    const bool alone = !params_empty(params) && params_empty(params + 1);

    if (alone && param_is(params, PARAM_NATIVE))
        return OSSL_PARAM_set_int(params, context->relay == NULL);
    if (alone && context->relay == NULL && param_is(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID))
        return OSSL_PARAM_set_octet_string(params, identifier, sizeof identifier);
    return forward(context) ? relay_get_params(context->relay, params) : 0;
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    struct context *context = ctx;

    if (asks_nothing(params))
        return 1;
    return forward(context) ? relay_set_params(context->relay, params) : 0;
}

/* The lists do not depend on the context, and that of the gettable ones not on the variant. */
static const OSSL_PARAM *gettable(void *ctx, void *provctx)
{
    (void)ctx;
    return relay_params(NULL, provctx, &pure, OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS);
}

static const OSSL_PARAM *settable(void *ctx, void *provctx)
{
    (void)ctx;
    return relay_params(NULL, provctx, &pure, OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS);
}

static const char **key_types(void)
{
    static const char *names[] = {"ED25519", NULL};

    return names;
}

const OSSL_DISPATCH ed25519_functions[] = {
    DISPATCH(SIGNATURE_NEWCTX, context_new),
    DISPATCH(SIGNATURE_FREECTX, context_free),
    DISPATCH(SIGNATURE_DUPCTX, context_dup),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN, digest_sign),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY, digest_verify),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, message_init),
    DISPATCH(SIGNATURE_SIGN_INIT, prehashed_init),
    DISPATCH(SIGNATURE_SIGN, sign),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, message_init),
    DISPATCH(SIGNATURE_VERIFY_INIT, prehashed_init),
    DISPATCH(SIGNATURE_VERIFY, verify),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, get_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable),
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, set_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, settable),
    DISPATCH(SIGNATURE_QUERY_KEY_TYPES, key_types),
    DISPATCH_END,
};

#define VARIANT(id, name)                                                                          \
    static const struct relay_target id##_target = {&ed25519_type, OSSL_OP_SIGNATURE, name,        \
                                                    "ED25519"};                                    \
    static void *id##_new(void *provctx, const char *query)                                        \
    {                                                                                              \
        return relay_new(provctx, &id##_target, query);                                            \
    }                                                                                              \
    static const OSSL_PARAM *id##_settable(void *ctx, void *provctx)                               \
    {                                                                                              \
        return relay_params(ctx, provctx, &id##_target, OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS);  \
    }                                                                                              \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(SIGNATURE_NEWCTX, id##_new),                                                      \
        DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable),                                         \
        DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, id##_settable),                                    \
        DISPATCH(SIGNATURE_QUERY_KEY_TYPES, key_types),                                            \
        RELAY_SIGNATURE_FUNCTIONS,                                                                 \
    };

VARIANT(prehashed, "ED25519ph")
VARIANT(with_context, "ED25519ctx")

const struct operation ed25519_composites[] = {
    {prehashed, "ED25519ph", OPENSSL_RELEASE(3, 4)},
    {with_context, "ED25519ctx", OPENSSL_RELEASE(3, 4)},
    {NULL, NULL, 0},
};
