#include "operation.h"

#include <openssl/crypto.h>
#include <openssl/params.h>

#include "support/error.h"
#include "support/query.h"

/* Each kind of operation numbers the same functions differently. */
#define COMMON_IDS(KIND)                                                                           \
    [OSSL_OP_##KIND] = {OSSL_FUNC_##KIND##_NEWCTX,                                                 \
                        OSSL_FUNC_##KIND##_FREECTX,                                                \
                        OSSL_FUNC_##KIND##_DUPCTX,                                                 \
                        OSSL_FUNC_##KIND##_GET_CTX_PARAMS,                                         \
                        OSSL_FUNC_##KIND##_SET_CTX_PARAMS,                                         \
                        OSSL_FUNC_##KIND##_GETTABLE_CTX_PARAMS,                                    \
                        OSSL_FUNC_##KIND##_SETTABLE_CTX_PARAMS}

static const struct {
    int new, free, dup, get, set, gettable, settable;
} ids[] = {COMMON_IDS(KDF), COMMON_IDS(KEYEXCH), COMMON_IDS(SIGNATURE), COMMON_IDS(KEM)};

/* Stock's function with this number, cast to the type of `like`. NULL if stock has none. */
#define FUNCTION(context, like, number)                                                            \
    ((__typeof__(like) *)dispatch_find((context)->stock->functions, number)->function)
#define COMMON(context, like, member)                                                              \
    FUNCTION(context, like, ids[(context)->target->stock.operation].member)

struct forward *forward_new(struct provider *provider, const struct forward_target *target)
{
    struct forward *context = allocate_context(provider, sizeof *context);

    if (context != NULL)
        *context = (struct forward){.target = target, .provider = provider};
    return context;
}

static void stop(struct forward *context)
{
    if (context->forwarded != NULL)
        COMMON(context, forward_free, free)(context->forwarded);
    context->forwarded = NULL;
}

void forward_free(void *ctx)
{
    struct forward *context = ctx;

    if (context == NULL)
        return;
    stop(context);
    dropin_free(context->key);
    dropin_free(context->peer);
    OPENSSL_free(context);
}

void *forward_dup(void *ctx)
{
    const struct forward *context = ctx;
    struct forward *copy = forward_new(context->provider, context->target);

    if (copy == NULL)
        return NULL;
    dropin_hold(&copy->key, context->key);
    dropin_hold(&copy->peer, context->peer);
    copy->init_id = context->init_id;
    copy->stock = context->stock;
    if (context->forwarded == NULL)
        return copy;
    copy->forwarded = COMMON(context, forward_dup, dup)(context->forwarded);
    if (copy->forwarded != NULL)
        return copy;
    forward_free(copy);
    return NULL;
}

/* Stock's context takes references of its own to the twins. */
static int init_stock(struct forward *context, struct init_call call)
{
    const int operation = context->target->stock.operation;
    struct twin key = {0}, sender = {0};
    int result = 0;

    /* The same error and result as libcrypto's for a missing dispatch function. */
    if (dispatch_find(context->stock->functions, call.id)->function == NULL) {
        RAISE(context->provider, ERROR_NO_SUCH_OPERATION, "%s", context->target->stock.name);
        return -2;
    }
    if ((call.key != NULL && !twin_borrow(&key, call.key, TO_OPERATE))
        || (call.sender != NULL && !twin_borrow(&sender, call.sender, TO_OPERATE)))
        result = 0;
    else if (operation == OSSL_OP_KEM && call.id >= OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT)
        result = FUNCTION(context, auth_init_fn, call.id)(context->forwarded, key.key, sender.key,
                                                          call.params);
    else if (operation == OSSL_OP_SIGNATURE
             && (call.id == OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT
                 || call.id == OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_INIT))
        result = FUNCTION(context, OSSL_FUNC_signature_digest_sign_init_fn,
                          call.id)(context->forwarded, call.digest, key.key, call.params);
    else
        result =
            FUNCTION(context, forward_sign_init, call.id)(context->forwarded, key.key, call.params);
    twin_return(&key);
    twin_return(&sender);
    return result;
}

static int set_stock_peer(const struct forward *context, const struct dropin_key *peer)
{
    struct twin twin;
    const int result = twin_borrow(&twin, peer, TO_OPERATE)
                           ? STOCK(context->stock, keyexch_set_peer,
                                   KEYEXCH_SET_PEER)(context->forwarded, twin.key)
                           : 0;

    twin_return(&twin);
    return result;
}

static bool start(struct forward *context, const char *query)
{
    context->stock = stock_find(context->provider, &context->target->stock);
    if (context->stock == NULL)
        return false;

    void *provctx = context->stock->provctx;

    context->forwarded = context->target->stock.operation == OSSL_OP_SIGNATURE
                             ? COMMON(context, OSSL_FUNC_signature_newctx_fn, new)(provctx, query)
                             : COMMON(context, OSSL_FUNC_keyexch_newctx_fn, new)(provctx);
    if (context->forwarded != NULL && context->init_id != 0
        && (init_stock(context, (struct init_call){.id = context->init_id, .key = context->key})
                <= 0
            || (context->peer != NULL && set_stock_peer(context, context->peer) <= 0)))
        stop(context);
    return context->forwarded != NULL;
}

bool forward_start(struct forward *context)
{
    return context->forwarded != NULL || start(context, NULL);
}

struct forward *forward_new_with_query(struct provider *provider,
                                       const struct forward_target *target, const char *query)
{
    struct forward *context = forward_new(provider, target);
    char *others = query != NULL ? query_without_us(provider, query) : NULL;
    const bool ok = context != NULL && (query == NULL || others != NULL) && start(context, others);

    OPENSSL_free(others);
    if (ok)
        return context;
    forward_free(context);
    return NULL;
}

int forward_init(struct forward *context, struct init_call call)
{
    int result = 1;

    if (!dropin_check_current(context->provider, call.key, call.sender)
        || (call.id == OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT && call.sender != NULL
            && !dropin_check_private(call.sender)))
        return 0;
    if (call.native && context->forwarded == NULL && (call.key != NULL || context->key != NULL))
        context->init_id = call.id;
    else
        result = forward_start(context) ? init_stock(context, call) : 0;
    if (call.key != NULL)
        dropin_hold(&context->key, call.key);
    return result;
}

const OSSL_PARAM *forward_list_params(const struct forward *context, struct provider *provider,
                                      const struct forward_target *target, bool settable)
{
    const int operation = target->stock.operation;

    return stock_list_params(stock_find_quietly(provider, &target->stock),
                             settable ? ids[operation].settable : ids[operation].gettable,
                             context != NULL ? context->forwarded : NULL);
}

int forward_get_params(void *ctx, OSSL_PARAM params[])
{
    struct forward *context = ctx;

    if (!forward_start(context))
        return 0;
    if (COMMON(context, forward_get_params, get) == NULL)
        return compat_lacks_getter(context->provider);
    return COMMON(context, forward_get_params, get)(context->forwarded, params);
}

int forward_set_params(void *ctx, const OSSL_PARAM params[])
{
    struct forward *context = ctx;

    if (!forward_start(context) || COMMON(context, forward_set_params, set) == NULL)
        return 0;
    return COMMON(context, forward_set_params, set)(context->forwarded, params);
}

int forward_set_peer(struct forward *context, struct dropin_key *peer, bool native)
{
    if (peer == NULL || peer->type != context->key->type)
        return RAISE(context->provider, ERROR_KEY, "the peer's key is not of type %s",
                     context->key->type->keymgmt.name);
    if (!dropin_check_current(context->provider, peer, NULL)
        || ((!native || context->forwarded != NULL)
            && (!forward_start(context) || set_stock_peer(context, peer) <= 0)))
        return 0;
    dropin_hold(&context->peer, peer);
    return 1;
}

#define INIT(name, number)                                                                         \
    int name(void *ctx, void *provkey, const OSSL_PARAM params[])                                  \
    {                                                                                              \
        return forward_init(                                                                       \
            ctx, (struct init_call){.id = OSSL_FUNC_##number, .key = provkey, .params = params});  \
    }

INIT(forward_sign_init, SIGNATURE_SIGN_INIT)
INIT(forward_sign_message_init, SIGNATURE_SIGN_MESSAGE_INIT)
INIT(forward_verify_init, SIGNATURE_VERIFY_INIT)
INIT(forward_verify_message_init, SIGNATURE_VERIFY_MESSAGE_INIT)
INIT(forward_encapsulate_init, KEM_ENCAPSULATE_INIT)
INIT(forward_decapsulate_init, KEM_DECAPSULATE_INIT)

#define AUTH_INIT(name, number)                                                                    \
    int name(void *ctx, void *key, void *sender, const OSSL_PARAM params[])                        \
    {                                                                                              \
        return forward_init(                                                                       \
            ctx, (struct init_call){OSSL_FUNC_##number, key, sender, .params = params});           \
    }

AUTH_INIT(forward_auth_encapsulate_init, KEM_AUTH_ENCAPSULATE_INIT)
AUTH_INIT(forward_auth_decapsulate_init, KEM_AUTH_DECAPSULATE_INIT)

enum half { PUBLIC_HALF, PRIVATE_HALF };

static bool check_nonce_type(struct forward *context)
{
    const struct dropin_key *key = context->key;
    unsigned type = NONCE_HEDGED;

    return key->type->check_deterministic == NULL
           || (forward_get_params(
                   context, (OSSL_PARAM[]){OSSL_PARAM_uint(NONCE_TYPE, &type), OSSL_PARAM_END})
               && (type != NONCE_DETERMINISTIC || key->type->check_deterministic(key)));
}

/* `operation` is NULL for a call that only asks for a length. */
static bool prepare(struct forward *context, const char *operation, enum half half)
{
    if (operation != NULL && context->key != NULL) {
        if (half == PRIVATE_HALF ? !dropin_check_private(context->key) || !check_nonce_type(context)
                                 : !dropin_check_public(context->key))
            return false;
        dropin_trace(context->key, operation, context->target->traced);
    }
    return forward_start(context);
}

/* Calls stock's counterpart of one of the functions below. */
#define CALL(ours, id, ...)                                                                        \
    FUNCTION((struct forward *)ctx, ours, OSSL_FUNC_##id)                                          \
    (((struct forward *)ctx)->forwarded, __VA_ARGS__)

int forward_derive(void *ctx, unsigned char *secret, size_t *secretlen, size_t outlen)
{
    return prepare(ctx, secret != NULL ? "derive" : NULL, PRIVATE_HALF)
               ? CALL(forward_derive, KEYEXCH_DERIVE, secret, secretlen, outlen)
               : 0;
}

#define SIGN(name, id)                                                                             \
    int name(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,                        \
             const unsigned char *tbs, size_t tbslen)                                              \
    {                                                                                              \
        return prepare(ctx, sig != NULL ? "sign" : NULL, PRIVATE_HALF)                             \
                   ? CALL(name, id, sig, siglen, sigsize, tbs, tbslen)                             \
                   : 0;                                                                            \
    }

SIGN(forward_sign, SIGNATURE_SIGN)
SIGN(forward_digest_sign, SIGNATURE_DIGEST_SIGN)

#define VERIFY(name, id)                                                                           \
    int name(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,         \
             size_t tbslen)                                                                        \
    {                                                                                              \
        return prepare(ctx, "verify", PUBLIC_HALF) ? CALL(name, id, sig, siglen, tbs, tbslen) : 0; \
    }

VERIFY(forward_verify, SIGNATURE_VERIFY)
VERIFY(forward_digest_verify, SIGNATURE_DIGEST_VERIFY)

int forward_sign_update(void *ctx, const unsigned char *data, size_t datalen)
{
    return CALL(forward_sign_update, SIGNATURE_SIGN_MESSAGE_UPDATE, data, datalen);
}

int forward_sign_final(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize)
{
    return prepare(ctx, sig != NULL ? "sign" : NULL, PRIVATE_HALF)
               ? CALL(forward_sign_final, SIGNATURE_SIGN_MESSAGE_FINAL, sig, siglen, sigsize)
               : 0;
}

int forward_verify_update(void *ctx, const unsigned char *data, size_t datalen)
{
    return CALL(forward_verify_update, SIGNATURE_VERIFY_MESSAGE_UPDATE, data, datalen);
}

int forward_verify_final(void *ctx)
{
    const struct forward *context = ctx;

    return prepare(ctx, "verify", PUBLIC_HALF)
               ? FUNCTION(context, forward_verify_final,
                          OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL)(context->forwarded)
               : 0;
}

int forward_encapsulate(void *ctx, unsigned char *out, size_t *outlen, unsigned char *secret,
                        size_t *secretlen)
{
    return prepare(ctx, out != NULL ? "encapsulate" : NULL, PUBLIC_HALF)
               ? CALL(forward_encapsulate, KEM_ENCAPSULATE, out, outlen, secret, secretlen)
               : 0;
}

int forward_decapsulate(void *ctx, unsigned char *out, size_t *outlen, const unsigned char *in,
                        size_t inlen)
{
    return prepare(ctx, out != NULL ? "decapsulate" : NULL, PRIVATE_HALF)
               ? CALL(forward_decapsulate, KEM_DECAPSULATE, out, outlen, in, inlen)
               : 0;
}
