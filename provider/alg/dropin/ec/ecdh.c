/* ECDH. The plain exchange on a curve of ours runs natively. A context that is given a parameter (a
 * KDF, or the cofactor mode) or any other key moves to the default provider for good. */
#include <openssl/crypto.h>
#include <string.h>

#include "alg/dropin/forward/exchange.h"
#include "compat.h"
#include "ec.h"
#include "support/error.h"
#include "support/random.h"

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    return params_empty(params)
           || (exchange_forward(exchange)
               && exchange->stock->keyexch.set_ctx_params(exchange->forwarded, params) > 0);
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    return exchange_forward(exchange)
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
    exchange_stop_forwarding(exchange);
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

    if (!exchange_check_peer(exchange, peer))
        return 0;
    if (!native(exchange, peer)
        && !(exchange_forward(exchange) && exchange_forward_peer(exchange, peer)))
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
    return exchange_derive_forwarded(exchange, "ECDH", secret, secret_len, size);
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
