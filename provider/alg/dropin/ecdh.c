/* ECDH. The plain exchange on a curve of ours runs natively. A context that is given a parameter (a
 * KDF, or the cofactor mode) or any other key moves to the default provider for good. */
#include <openssl/crypto.h>
#include <string.h>

#include "ec.h"
#include "error.h"
#include "random.h"
#include "secret_key.h"

struct exchange {
    struct provider *provider;
    struct wrapped_key *key, *peer;
    const struct stock *stock;
    void *forwarded;
};

static void *exchange_new(void *provctx)
{
    struct exchange *exchange = allocate(provctx, sizeof *exchange);

    if (exchange != NULL)
        exchange->provider = provctx;
    return exchange;
}

static void stop_forwarding(struct exchange *exchange)
{
    if (exchange->forwarded != NULL)
        exchange->stock->keyexch.freectx(exchange->forwarded);
    exchange->forwarded = NULL;
}

static void exchange_free(void *ctx)
{
    struct exchange *exchange = ctx;

    stop_forwarding(exchange);
    wrapped_free(exchange->key);
    wrapped_free(exchange->peer);
    OPENSSL_free(exchange);
}

static void *exchange_dup(void *ctx)
{
    const struct exchange *exchange = ctx;
    struct exchange *copy = exchange_new(exchange->provider);

    if (copy == NULL)
        return NULL;
    wrapped_hold(&copy->key, exchange->key);
    wrapped_hold(&copy->peer, exchange->peer);
    copy->stock = exchange->stock;
    if (exchange->forwarded == NULL)
        return copy;
    copy->forwarded = copy->stock->keyexch.dupctx(exchange->forwarded);
    if (copy->forwarded != NULL)
        return copy;
    exchange_free(copy);
    return NULL;
}

static bool forward_peer(struct exchange *exchange, const struct wrapped_key *peer)
{
    struct twin twin;
    const bool ok = twin_borrow(&twin, peer, TO_OPERATE)
                    && twin.stock->keyexch.set_peer(exchange->forwarded, twin.key) > 0;

    twin_return(&twin);
    return ok;
}

static bool forward(struct exchange *exchange)
{
    if (exchange->forwarded != NULL)
        return true;

    struct twin twin;

    if (!twin_borrow(&twin, exchange->key, TO_OPERATE))
        return false;
    exchange->stock = twin.stock;
    exchange->forwarded = twin.stock->keyexch.newctx(twin.stock->provctx);
    if (exchange->forwarded == NULL
        || twin.stock->keyexch.init(exchange->forwarded, twin.key, NULL) <= 0
        || (exchange->peer != NULL && !forward_peer(exchange, exchange->peer)))
        stop_forwarding(exchange);
    twin_return(&twin);
    return exchange->forwarded != NULL;
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    return params_empty(params)
           || (forward(exchange)
               && exchange->stock->keyexch.set_ctx_params(exchange->forwarded, params) > 0);
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    return forward(exchange)
           && exchange->stock->keyexch.get_ctx_params(exchange->forwarded, params) > 0;
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx)
{
    const struct stock *stock = stock_find_quietly(provctx, ec_type.name);

    (void)ctx;
    return stock != NULL ? stock->keyexch.settable_ctx_params(NULL, stock->provctx) : NULL;
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx)
{
    const struct stock *stock = stock_find_quietly(provctx, ec_type.name);

    (void)ctx;
    return stock != NULL ? stock->keyexch.gettable_ctx_params(NULL, stock->provctx) : NULL;
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    if (key == NULL)
        return RAISE(exchange->provider, ERROR_KEY, "no key given");
    stop_forwarding(exchange);
    wrapped_hold(&exchange->key, key);
    wrapped_hold(&exchange->peer, NULL);
    return set_params(exchange, params);
}

static bool native(const struct exchange *exchange, const struct wrapped_key *other)
{
    const struct ec_key *key = (const struct ec_key *)exchange->key;
    const struct ec_key *peer = (const struct ec_key *)other;

    return exchange->forwarded == NULL && key->base.private_key != NULL && peer != NULL
           && peer->has_public && peer->curve == key->curve
           && ec_runs_natively(exchange->provider, key->curve, EC_DERIVE);
}

static int set_peer(void *ctx, void *peer)
{
    struct exchange *exchange = ctx;

    if (peer == NULL || *(const void **)peer != &ec_type)
        return RAISE(exchange->provider, ERROR_KEY, "the peer's key is not of type EC");
    if (!native(exchange, peer) && !(forward(exchange) && forward_peer(exchange, peer)))
        return 0;
    wrapped_hold(&exchange->peer, peer);
    return 1;
}

/* As in the default provider, a short buffer gets the start of the secret. */
static int derive_natively(const struct exchange *exchange, uint8_t *secret, size_t *secret_len,
                           size_t size)
{
    const struct ec_key *key = (const struct ec_key *)exchange->key;
    const struct ec_key *peer = (const struct ec_key *)exchange->peer;
    const struct fastec_domain *domain = key->curve->domain;
    struct fastec_source blinding = random_source(exchange->provider);
    uint8_t x[FASTEC_CURVE_LEN_MAX];

    if (secret == NULL) {
        *secret_len = domain->len;
        return 1;
    }
    if (!check_room(exchange->provider, size, 1))
        return 0;
    trace(exchange->provider, "derive", "ECDH", domain->name, NATIVE);
    if (!check_status(exchange->provider,
                      key->curve->derive(x, key->base.private_key, &peer->point, &blinding), "ECDH",
                      "exchange"))
        return 0;
    *secret_len = size < domain->len ? size : domain->len;
    memcpy(secret, x, *secret_len);
    OPENSSL_cleanse(x, sizeof x);
    return 1;
}

static int derive(void *ctx, unsigned char *secret, size_t *secret_len, size_t size)
{
    struct exchange *exchange = ctx;

    secret_key_drop_lookup_error(exchange->provider);
    if (native(exchange, exchange->peer))
        return derive_natively(exchange, secret, secret_len, size);
    if (!forward(exchange))
        return 0;
    if (secret != NULL)
        wrapped_trace(exchange->key, "derive", "ECDH");
    return exchange->stock->keyexch.derive(exchange->forwarded, secret, secret_len, size);
}

const OSSL_DISPATCH ecdh_functions[] = {
    DISPATCH(KEYEXCH_NEWCTX, exchange_new),
    DISPATCH(KEYEXCH_FREECTX, exchange_free),
    DISPATCH(KEYEXCH_DUPCTX, exchange_dup),
    DISPATCH(KEYEXCH_INIT, init),
    DISPATCH(KEYEXCH_SET_PEER, set_peer),
    DISPATCH(KEYEXCH_DERIVE, derive),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, get_params),
    DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, gettable_params),
    DISPATCH(KEYEXCH_SET_CTX_PARAMS, set_params),
    DISPATCH(KEYEXCH_SETTABLE_CTX_PARAMS, settable_params),
    DISPATCH_END,
};
