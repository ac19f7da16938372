#include "relay.h"

#include <openssl/crypto.h>

#include "error.h"
#include "query.h"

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
    char *others = NULL;

    if (model.table->function_id == 0)
        RAISE(provider, ERROR_UNAVAILABLE, "the default provider lacks %s", target->name);
    else if (target->operation == OSSL_OP_KEM)
        model.forwarded = FIND_AS(OSSL_FUNC_kem_newctx_fn, model.table, KEM_NEWCTX)(stock->provctx);
    else if (query == NULL || (others = query_without_us(provider, query)) != NULL)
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

    return EITHER(relay, relay_set_params, SET_CTX_PARAMS)(relay->forwarded, params);
}

/* Begins with `init`, or with `auth_init` if there is one. The default provider's context takes
 * references of its own to the twins. */
static int begin(struct relay *relay, OSSL_FUNC_signature_sign_init_fn *init,
                 relay_auth_init_fn *auth_init, void *key, void *sender, const OSSL_PARAM params[])
{
    struct twin twins[2] = {0};
    int result = 0;

    if ((key == NULL || twin_borrow(&twins[0], key, TO_OPERATE))
        && (sender == NULL || twin_borrow(&twins[1], sender, TO_OPERATE)))
        result = auth_init != NULL ? auth_init(relay->forwarded, twins[0].key, twins[1].key, params)
                                   : init(relay->forwarded, twins[0].key, params);
    twin_return(&twins[0]);
    twin_return(&twins[1]);
    if (key != NULL)
        wrapped_hold(&relay->key, key);
    return result;
}

#define INIT(name, id)                                                                             \
    int name(void *ctx, void *provkey, const OSSL_PARAM params[])                                  \
    {                                                                                              \
        return begin(ctx, STOCK((struct relay *)ctx, name, id), NULL, provkey, NULL, params);      \
    }

INIT(relay_sign_init, SIGNATURE_SIGN_INIT)
INIT(relay_sign_message_init, SIGNATURE_SIGN_MESSAGE_INIT)
INIT(relay_verify_init, SIGNATURE_VERIFY_INIT)
INIT(relay_verify_message_init, SIGNATURE_VERIFY_MESSAGE_INIT)
INIT(relay_encapsulate_init, KEM_ENCAPSULATE_INIT)
INIT(relay_decapsulate_init, KEM_DECAPSULATE_INIT)

int relay_auth_encapsulate_init(void *ctx, void *key, void *sender, const OSSL_PARAM params[])
{
    struct relay *relay = ctx;

    return begin(relay, NULL, STOCK(relay, relay_auth_encapsulate_init, KEM_AUTH_ENCAPSULATE_INIT),
                 key, sender, params);
}

int relay_auth_decapsulate_init(void *ctx, void *key, void *sender, const OSSL_PARAM params[])
{
    struct relay *relay = ctx;

    return begin(relay, NULL, STOCK(relay, relay_auth_decapsulate_init, KEM_AUTH_DECAPSULATE_INIT),
                 key, sender, params);
}

/* A call that only asks for a length is no operation. */
static const struct relay *traced(const struct relay *relay, const char *operation, bool real)
{
    if (real && relay->key != NULL)
        wrapped_trace(relay->key, operation, relay->target->traced);
    return relay;
}

int relay_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
               const unsigned char *tbs, size_t tbslen)
{
    const struct relay *relay = traced(ctx, "sign", sig != NULL);

    return STOCK(relay, relay_sign, SIGNATURE_SIGN)(relay->forwarded, sig, siglen, sigsize, tbs,
                                                    tbslen);
}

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

int relay_verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
                 size_t tbslen)
{
    const struct relay *relay = traced(ctx, "verify", true);

    return STOCK(relay, relay_verify, SIGNATURE_VERIFY)(relay->forwarded, sig, siglen, tbs, tbslen);
}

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
