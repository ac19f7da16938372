/* The X25519 exchange, and the default provider's DHKEM on our keys.
 *
 * An exchange has no settings, so each one is run or forwarded on the keys as they are by then. */
#include <openssl/params.h>

#include "alg/dropin/forward/exchange.h"
#include "alg/dropin/forward/operation.h"
#include "compat.h"
#include "ecx.h"
#include "support/error.h"

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    (void)params;
    if (key == NULL)
        return RAISE(exchange->provider, ERROR_KEY, "no key given");
    wrapped_hold(&exchange->key, key);
    return 1;
}

static int set_peer(void *ctx, void *peer)
{
    struct exchange *exchange = ctx;

    if (!exchange_check_peer(exchange, peer))
        return 0;
    wrapped_hold(&exchange->peer, peer);
    return 1;
}

/* In plain C our ladder is slower than the default provider's. Naming X25519 in the `accelerate`
 * option overrides that. */
static const struct fastec_curve25519 *native_core(const struct exchange *exchange)
{
    const struct fastec_curve25519 *core = ecx_core(exchange->provider, &x25519_type);
    const struct ecx_key *peer = (const struct ecx_key *)exchange->peer;

    if (core == NULL || exchange->key->private_key == NULL || peer == NULL || !peer->has_public)
        return NULL;
    return !core->in_plain_c || exchange->provider->catalog->listed ? core : NULL;
}

static int derive(void *ctx, unsigned char *secret, size_t *secret_len, size_t size)
{
    struct exchange *exchange = ctx;
    const struct ecx_key *peer = (const struct ecx_key *)exchange->peer;
    const struct fastec_curve25519 *core = native_core(exchange);

    secret_key_drop_lookup_error(exchange->provider);
    if (core == NULL) {
        const int result = exchange_derive_forwarded(exchange, "X25519", secret, secret_len, size);

        exchange_stop_forwarding(exchange);
        return result;
    }
    if (secret != NULL) {
        if (!check_room(exchange->provider, size, ECX_LEN))
            return 0;
        trace(exchange->provider, "derive", "X25519", "", NATIVE);
        if (!check_status(exchange->provider,
                          core->derive(secret, exchange->key->private_key, peer->public_key),
                          "X25519", "peer"))
            return 0;
    }
    *secret_len = ECX_LEN;
    return 1;
}

/* From 3.4 on the default provider takes any question, and answers none. */
static int get_params(void *ctx, OSSL_PARAM params[])
{
    const struct exchange *exchange = ctx;

    if (!params_empty(params) && param_is(params, PARAM_NATIVE))
        return OSSL_PARAM_set_int(params, native_core(exchange) != NULL);
    return exchange->provider->host.release >= OPENSSL_RELEASE(3, 4);
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};

    (void)ctx;
    return ((const struct provider *)provctx)->host.release >= OPENSSL_RELEASE(3, 4) ? none : NULL;
}

const OSSL_DISPATCH x25519_exchange_functions[] = {
    DISPATCH(KEYEXCH_NEWCTX, exchange_new),
    DISPATCH(KEYEXCH_FREECTX, exchange_free),
    DISPATCH(KEYEXCH_DUPCTX, exchange_dup),
    DISPATCH(KEYEXCH_INIT, init),
    DISPATCH(KEYEXCH_SET_PEER, set_peer),
    DISPATCH(KEYEXCH_DERIVE, derive),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, get_params),
    DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, gettable_params),
    DISPATCH_END,
};

RELAY_KEM(x25519_kem_functions, &x25519_type, "X25519")
