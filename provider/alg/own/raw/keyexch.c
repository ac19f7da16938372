/* The plain exchange of two raw keys. */
#include <openssl/crypto.h>

#include "raw.h"
#include "support/error.h"
#include "support/trace.h"

struct exchange {
    struct provider *provider;
    struct raw_key *key, *peer;
};

static void *exchange_new(void *provctx)
{
    struct exchange *exchange = allocate_context(provctx, sizeof *exchange);

    if (exchange != NULL)
        exchange->provider = provctx;
    return exchange;
}

static void exchange_free(void *ctx)
{
    struct exchange *exchange = ctx;

    raw_key_free(exchange->key);
    raw_key_free(exchange->peer);
    OPENSSL_free(exchange);
}

static void *exchange_dup(void *ctx)
{
    const struct exchange *exchange = ctx;
    struct exchange *copy = exchange_new(exchange->provider);

    if (copy != NULL) {
        raw_key_hold(&copy->key, exchange->key);
        raw_key_hold(&copy->peer, exchange->peer);
    }
    return copy;
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    struct exchange *exchange = ctx;

    (void)params;
    if (key == NULL)
        return RAISE(exchange->provider, ERROR_KEY, "no key given");
    if (!raw_key_check_current(key))
        return 0;
    raw_key_hold(&exchange->key, key);
    raw_key_hold(&exchange->peer, NULL);
    return 1;
}

static int set_peer(void *ctx, void *peer)
{
    struct exchange *exchange = ctx;

    if (peer == NULL || *(const void **)peer != exchange->key->type)
        return RAISE(exchange->provider, ERROR_KEY, "the peer's key is not of type %s",
                     raw_key_name(exchange->key));
    if (!raw_key_check_current(peer))
        return 0;
    raw_key_hold(&exchange->peer, peer);
    return 1;
}

static int derive(void *ctx, unsigned char *secret, size_t *secret_len, size_t size)
{
    const struct exchange *exchange = ctx;
    const struct raw_key *key = exchange->key, *peer = exchange->peer;

    compat_drop_skey_error(exchange->provider);
    if (peer == NULL)
        return RAISE(exchange->provider, ERROR_KEY, "no peer's key given");
    if (!raw_key_require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        || !raw_key_require(peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        return 0;
    if (secret != NULL) {
        if (!check_room(exchange->provider, size, key->group->secret_len))
            return 0;
        trace(exchange->provider, "derive", raw_key_name(key), "", NATIVE);
        if (!check_status(exchange->provider,
                          key->group->derive(secret, key->private_key, &peer->point),
                          raw_key_name(key), "exchange"))
            return 0;
    }
    *secret_len = key->group->secret_len;
    return 1;
}

const OSSL_DISPATCH raw_keyexch_functions[] = {
    DISPATCH(KEYEXCH_NEWCTX, exchange_new),
    DISPATCH(KEYEXCH_FREECTX, exchange_free),
    DISPATCH(KEYEXCH_DUPCTX, exchange_dup),
    DISPATCH(KEYEXCH_INIT, init),
    DISPATCH(KEYEXCH_SET_PEER, set_peer),
    DISPATCH(KEYEXCH_DERIVE, derive),
    DISPATCH_END,
};
