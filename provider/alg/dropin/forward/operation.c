#include "operation.h"

#include <openssl/crypto.h>

#include "support/error.h"
#include "support/query.h"

struct relay {
    const struct relay_target *target;
    struct provider *provider;
    const OSSL_DISPATCH *table; /* the default provider's */
    void *forwarded;            /* its context */
    struct wrapped_key *key;    /* for the trace */
};

/* The default provider's function with this id, which has the type of one of ours. */
#define STOCK(relay, ours, id) FIND_AS(__typeof__(ours), (relay)->table, id)

/* The same for a function that signatures and KEMs number differently. */
#define EITHER(relay, ours, id)                                                                    \
    ((relay)->target->operation == OSSL_OP_KEM ? STOCK(relay, ours, KEM_##id)                      \
                                               : STOCK(relay, ours, SIGNATURE_##id))

static struct relay *finish_new(struct relay model)
{
    struct relay *relay = model.forwarded != NULL ? allocate(model.provider, sizeof *relay) : NULL;

    if (relay != NULL) {
        *relay = model;
        relay->key = NULL;
        wrapped_hold(&relay->key, model.key);
    } else if (model.forwarded != NULL) {
        EITHER(&model, relay_free, FREECTX)(model.forwarded);
    }
    return relay;
}

void *relay_new(struct provider *provider, const struct relay_target *target, const char *query)
{
    const struct stock *stock = stock_find(provider, target->type->name);

    if (stock == NULL)
        return NULL;

    struct relay model = {target, provider, stock_table(stock, target->operation, target->name),
                          NULL, NULL};
    char *others = query != NULL ? query_without_us(provider, query) : NULL;

    if (model.table->function_id == 0)
        RAISE(provider, ERROR_UNAVAILABLE, "the default provider lacks %s", target->name);
    else if (target->operation == OSSL_OP_KEM)
        model.forwarded = FIND_AS(OSSL_FUNC_kem_newctx_fn, model.table, KEM_NEWCTX)(stock->provctx);
    else if (query == NULL || others != NULL)
        model.forwarded = FIND_AS(OSSL_FUNC_signature_newctx_fn, model.table,
                                  SIGNATURE_NEWCTX)(stock->provctx, others);
    OPENSSL_free(others);
    return finish_new(model);
}

void relay_free(void *ctx)
{
    struct relay *relay = ctx;

    EITHER(relay, relay_free, FREECTX)(relay->forwarded);
    wrapped_free(relay->key);
    OPENSSL_free(relay);
}

void *relay_dup(void *ctx)
{
    struct relay model = *(const struct relay *)ctx;

    model.forwarded = EITHER(&model, relay_dup, DUPCTX)(model.forwarded);
    return finish_new(model);
}

const OSSL_PARAM *relay_params(void *ctx, struct provider *provider,
                               const struct relay_target *target, int id)
{
    const struct relay *relay = ctx;
    const struct stock *stock = stock_find_quietly(provider, target->type->name);

    if (stock == NULL)
        return NULL;

    OSSL_FUNC_signature_gettable_ctx_params_fn *list =
        OSSL_FUNC_signature_gettable_ctx_params(dispatch_find(
            relay ? relay->table : stock_table(stock, target->operation, target->name), id));

    return list != NULL ? list(relay ? relay->forwarded : NULL, stock->provctx) : NULL;
}

int relay_get_params(void *ctx, OSSL_PARAM params[])
{
    const struct relay *relay = ctx;

    return EITHER(relay, relay_get_params, GET_CTX_PARAMS)(relay->forwarded, params);
}

int relay_set_params(void *ctx, const OSSL_PARAM params[])
{
    const struct relay *relay = ctx;
    OSSL_FUNC_signature_set_ctx_params_fn *set = EITHER(relay, relay_set_params, SET_CTX_PARAMS);

    return set != NULL ? set(relay->forwarded, params) : 0;
}

/* The default provider's function that begins an operation: one of these, unless it has none. */
struct beginning {
    OSSL_FUNC_signature_sign_init_fn *init;
    OSSL_FUNC_signature_digest_sign_init_fn *digest_init;
    const char *digest;
    relay_auth_init_fn *auth_init;
    void *sender;
};

/* The default provider's context takes references of its own to the twins. */
static int begin(struct relay *relay, struct beginning how, void *key, const OSSL_PARAM params[])
{
    struct twin twins[2] = {0};
    int result = 0;

    if (how.init == NULL && how.digest_init == NULL && how.auth_init == NULL) {
        RAISE(relay->provider, ERROR_UNAVAILABLE, "%s lacks this operation", relay->target->name);
        return -2; /* as libcrypto says it */
    }
    if ((key == NULL || twin_borrow(&twins[0], key, TO_OPERATE))
        && (how.sender == NULL || twin_borrow(&twins[1], how.sender, TO_OPERATE))) {
        if (how.init != NULL)
            result = how.init(relay->forwarded, twins[0].key, params);
        else if (how.digest_init != NULL)
            result = how.digest_init(relay->forwarded, how.digest, twins[0].key, params);
        else
            result = how.auth_init(relay->forwarded, twins[0].key, twins[1].key, params);
    }
    twin_return(&twins[0]);
    twin_return(&twins[1]);
    if (key != NULL)
        wrapped_hold(&relay->key, key);
    return result;
}

#define INIT(name, id)                                                                             \
    int name(void *ctx, void *provkey, const OSSL_PARAM params[])                                  \
    {                                                                                              \
        const struct beginning how = {.init = STOCK((struct relay *)ctx, name, id)};               \
                                                                                                   \
        return begin(ctx, how, provkey, params);                                                   \
    }

INIT(relay_sign_init, SIGNATURE_SIGN_INIT)
INIT(relay_sign_message_init, SIGNATURE_SIGN_MESSAGE_INIT)
INIT(relay_verify_init, SIGNATURE_VERIFY_INIT)
INIT(relay_verify_message_init, SIGNATURE_VERIFY_MESSAGE_INIT)
INIT(relay_encapsulate_init, KEM_ENCAPSULATE_INIT)
INIT(relay_decapsulate_init, KEM_DECAPSULATE_INIT)

int relay_digest_sign_init(void *ctx, const char *mdname, void *provkey, const OSSL_PARAM params[])
{
    struct relay *relay = ctx;
    const struct beginning how = {
        .digest_init = STOCK(relay, relay_digest_sign_init, SIGNATURE_DIGEST_SIGN_INIT),
        .digest = mdname};

    return begin(relay, how, provkey, params);
}

#define AUTH_INIT(name, id)                                                                        \
    int name(void *ctx, void *key, void *sender, const OSSL_PARAM params[])                        \
    {                                                                                              \
        const struct beginning how = {.auth_init = STOCK((struct relay *)ctx, name, id),           \
                                      .sender = sender};                                           \
                                                                                                   \
        return begin(ctx, how, key, params);                                                       \
    }

AUTH_INIT(relay_auth_encapsulate_init, KEM_AUTH_ENCAPSULATE_INIT)
AUTH_INIT(relay_auth_decapsulate_init, KEM_AUTH_DECAPSULATE_INIT)

/* A call that only asks for a length is no operation. */
static const struct relay *traced(const struct relay *relay, const char *operation, bool real)
{
    if (real && relay->key != NULL)
        wrapped_trace(relay->key, operation, relay->target->traced);
    return relay;
}

#define SIGN(name, id)                                                                             \
    int name(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,                        \
             const unsigned char *tbs, size_t tbslen)                                              \
    {                                                                                              \
        const struct relay *relay = traced(ctx, "sign", sig != NULL);                              \
                                                                                                   \
        return STOCK(relay, name, id)(relay->forwarded, sig, siglen, sigsize, tbs, tbslen);        \
    }

SIGN(relay_sign, SIGNATURE_SIGN)
SIGN(relay_digest_sign, SIGNATURE_DIGEST_SIGN)

int relay_sign_update(void *ctx, const unsigned char *data, size_t datalen)
{
    const struct relay *relay = ctx;

    return STOCK(relay, relay_sign_update, SIGNATURE_SIGN_MESSAGE_UPDATE)(relay->forwarded, data,
                                                                          datalen);
}

int relay_sign_final(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize)
{
    const struct relay *relay = traced(ctx, "sign", sig != NULL);

    return STOCK(relay, relay_sign_final, SIGNATURE_SIGN_MESSAGE_FINAL)(relay->forwarded, sig,
                                                                        siglen, sigsize);
}

#define VERIFY(name, id)                                                                           \
    int name(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,         \
             size_t tbslen)                                                                        \
    {                                                                                              \
        const struct relay *relay = traced(ctx, "verify", true);                                   \
                                                                                                   \
        return STOCK(relay, name, id)(relay->forwarded, sig, siglen, tbs, tbslen);                 \
    }

VERIFY(relay_verify, SIGNATURE_VERIFY)
VERIFY(relay_digest_verify, SIGNATURE_DIGEST_VERIFY)

int relay_verify_update(void *ctx, const unsigned char *data, size_t datalen)
{
    const struct relay *relay = ctx;

    return STOCK(relay, relay_verify_update, SIGNATURE_VERIFY_MESSAGE_UPDATE)(relay->forwarded,
                                                                              data, datalen);
}

int relay_verify_final(void *ctx)
{
    const struct relay *relay = traced(ctx, "verify", true);

    return STOCK(relay, relay_verify_final, SIGNATURE_VERIFY_MESSAGE_FINAL)(relay->forwarded);
}

int relay_encapsulate(void *ctx, unsigned char *out, size_t *outlen, unsigned char *secret,
                      size_t *secretlen)
{
    const struct relay *relay = traced(ctx, "encapsulate", out != NULL);

    return STOCK(relay, relay_encapsulate, KEM_ENCAPSULATE)(relay->forwarded, out, outlen, secret,
                                                            secretlen);
}

int relay_decapsulate(void *ctx, unsigned char *out, size_t *outlen, const unsigned char *in,
                      size_t inlen)
{
    const struct relay *relay = traced(ctx, "decapsulate", out != NULL);

    return STOCK(relay, relay_decapsulate, KEM_DECAPSULATE)(relay->forwarded, out, outlen, in,
                                                            inlen);
}
