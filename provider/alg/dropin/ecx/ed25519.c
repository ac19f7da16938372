/* Ed25519. A plain signature of a whole message runs natively. A context that is given a parameter
 * (an instance or a context string), or is begun in another way, is forwarded. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>

#include "alg/cache/table_cache.h"
#include "alg/dropin/forward/operation.h"
#include "ecx.h"
#include "support/error.h"

FORWARD_TARGET(pure, OSSL_OP_SIGNATURE, "ED25519", "ED25519")

static void *context_new(void *provctx, const char *query)
{
    (void)query;
    return forward_new(provctx, &pure_target);
}

static bool sets_nothing(const OSSL_PARAM params[])
{
    return params_empty(params)
           || (param_is(params, TLS_VERSION_PARAM) && params_empty(params + 1));
}

static int begin(struct forward *context, int id, const char *digest, struct dropin_key *key,
                 const OSSL_PARAM params[])
{
    const bool native = ecx_has_table(context->provider) && (digest == NULL || *digest == '\0')
                        && sets_nothing(params)
                        && (key != NULL ? key->has_public : context->init_id == id);

    return forward_init(context, (struct init_call){id, key, NULL, digest, params, native});
}

/* Stock has one function to begin signing and verifying, and so do we. */
static int digest_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[])
{
    return begin(ctx, OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT, digest, key, params);
}

static int message_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return begin(ctx, OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT, NULL, key, params);
}

static int sign_or_forward(OSSL_FUNC_signature_sign_fn *forward, struct forward *context,
                           uint8_t *signature, size_t *signature_len, size_t size,
                           const uint8_t *message, size_t len)
{
    const struct ecx_key *key = (const struct ecx_key *)context->key;

    if (context->forwarded != NULL || key == NULL || key->base.private_key == NULL
        || (signature != NULL && size < FASTEC_ED25519_SIGNATURE_LEN))
        return forward(context, signature, signature_len, size, message, len);
    if (signature != NULL) {
        struct ecx_hash state = {context->provider, NULL};
        const struct fastec_sha512 hash = ecx_sha512(&state);

        if (!dropin_check_private(&key->base))
            return 0;
        trace(context->provider, "sign", "ED25519", "", NATIVE);

        const fastec_status status =
            ecx_core(context->provider)
                ->sign(signature, key->base.private_key, key->public_key, message, len, &hash);

        EVP_MD_CTX_free(state.context);
        if (!check_status(context->provider, status, "ED25519", "signature"))
            return 0;
    }
    *signature_len = FASTEC_ED25519_SIGNATURE_LEN;
    return 1;
}

/* As in stock, a wrong signature leaves no error. */
static int verify_or_forward(OSSL_FUNC_signature_verify_fn *forward, struct forward *context,
                             const uint8_t *signature, size_t signature_len, const uint8_t *message,
                             size_t len)
{
    const struct fastec_curve25519 *core = ecx_core(context->provider);
    const struct ecx_key *key = (const struct ecx_key *)context->key;
    struct ecx_hash state = {context->provider, NULL};
    const struct fastec_sha512 hash = ecx_sha512(&state);

    if (context->forwarded != NULL || key == NULL)
        return forward(context, signature, signature_len, message, len);

    const struct table_subject subject = {core->key_tables, key->public_key, key->public_key,
                                          FASTEC_25519_LEN};
    const struct table_ref ref = table_get(context->provider->tables, FOR_VERIFYING, subject);
    const fastec_status status =
        signature_len == FASTEC_ED25519_SIGNATURE_LEN
            ? core->verify_vartime(signature, key->public_key, ref.table, message, len, &hash)
            : FASTEC_BAD_SIGNATURE;

    trace(context->provider, "verify", "ED25519", "", table_route(&ref));
    table_put(&ref, status == FASTEC_OK);
    EVP_MD_CTX_free(state.context);
    return status != FASTEC_BAD_SIGNATURE
           && check_status(context->provider, status, "ED25519", "verification");
}

static int sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
                const unsigned char *tbs, size_t tbslen)
{
    return sign_or_forward(forward_sign, ctx, sig, siglen, sigsize, tbs, tbslen);
}

static int digest_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
                       const unsigned char *tbs, size_t tbslen)
{
    return sign_or_forward(forward_digest_sign, ctx, sig, siglen, sigsize, tbs, tbslen);
}

static int verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
                  size_t tbslen)
{
    return verify_or_forward(forward_verify, ctx, sig, siglen, tbs, tbslen);
}

static int digest_verify(void *ctx, const unsigned char *sig, size_t siglen,
                         const unsigned char *tbs, size_t tbslen)
{
    return verify_or_forward(forward_digest_verify, ctx, sig, siglen, tbs, tbslen);
}

/* Signing a certificate asks for the algorithm's identifier, and must stay native. */
static int get_params(void *ctx, OSSL_PARAM params[])
{
    static const uint8_t identifier[] = {0x30, 5, 0x06, 3, 43, 101, 112};
    const struct forward *context = ctx;
    const bool alone = !params_empty(params) && params_empty(params + 1);

    if (alone && param_is(params, PARAM_NATIVE))
        return OSSL_PARAM_set_int(params, context->forwarded == NULL);
    if (alone && context->forwarded == NULL && param_is(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID))
        return OSSL_PARAM_set_octet_string(params, identifier, sizeof identifier);
    return forward_get_params(ctx, params);
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    return sets_nothing(params) ? 1 : forward_set_params(ctx, params);
}

static const char **key_types(void)
{
    static const char *names[] = {"ED25519", NULL};

    return names;
}

static const OSSL_DISPATCH pure[] = {
    DISPATCH(SIGNATURE_NEWCTX, context_new),
    DISPATCH(SIGNATURE_FREECTX, forward_free),
    DISPATCH(SIGNATURE_DUPCTX, forward_dup),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN, digest_sign),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY, digest_verify),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, message_init),
    DISPATCH(SIGNATURE_SIGN, sign),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, message_init),
    DISPATCH(SIGNATURE_VERIFY, verify),
    DISPATCH(SIGNATURE_SIGN_INIT, forward_sign_init), /* for the instance Ed25519ph */
    DISPATCH(SIGNATURE_VERIFY_INIT, forward_verify_init),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, get_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, pure_gettable),
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, set_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, pure_settable),
    DISPATCH(SIGNATURE_QUERY_KEY_TYPES, key_types),
    DISPATCH_END,
};

FORWARD_SIGNATURE(prehashed, "ED25519ph", "ED25519", key_types, TAKES_MESSAGES)
FORWARD_SIGNATURE(with_context, "ED25519ctx", "ED25519", key_types, TAKES_MESSAGES)

const struct operation ed25519_operations[] = {
    {OSSL_OP_SIGNATURE, .functions = pure},
    {OSSL_OP_SIGNATURE, prehashed, "ED25519ph", .needs = HAS_COMPOSITES},
    {OSSL_OP_SIGNATURE, with_context, "ED25519ctx", .needs = HAS_COMPOSITES},
    {0},
};
