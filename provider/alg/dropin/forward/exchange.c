#include "exchange.h"

#include <openssl/crypto.h>

#include "support/error.h"

void *exchange_new(void *provctx)
{
    struct exchange *exchange = allocate(provctx, sizeof *exchange);

    if (exchange != NULL)
        exchange->provider = provctx;
    return exchange;
}

void exchange_stop_forwarding(struct exchange *exchange)
{
    if (exchange->forwarded != NULL)
        exchange->stock->keyexch.freectx(exchange->forwarded);
    exchange->forwarded = NULL;
}

void exchange_free(void *ctx)
{
    struct exchange *exchange = ctx;

    exchange_stop_forwarding(exchange);
    wrapped_free(exchange->key);
    wrapped_free(exchange->peer);
    OPENSSL_free(exchange);
}

void *exchange_dup(void *ctx)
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

bool exchange_forward_peer(struct exchange *exchange, const struct wrapped_key *peer)
{
    struct twin twin;
    const bool ok = twin_borrow(&twin, peer, TO_OPERATE)
                    && twin.stock->keyexch.set_peer(exchange->forwarded, twin.key) > 0;

    twin_return(&twin);
    return ok;
}

bool exchange_forward(struct exchange *exchange)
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
        || (exchange->peer != NULL && !exchange_forward_peer(exchange, exchange->peer)))
        exchange_stop_forwarding(exchange);
    twin_return(&twin);
    return exchange->forwarded != NULL;
}

bool exchange_check_peer(const struct exchange *exchange, const struct wrapped_key *peer)
{
    return (peer != NULL && peer->type == exchange->key->type)
           || RAISE(exchange->provider, ERROR_KEY, "the peer's key is not of type %s",
                    exchange->key->type->name);
}

int exchange_derive_forwarded(struct exchange *exchange, const char *traced, uint8_t *secret,
                              size_t *secret_len, size_t size)
{
    if (!exchange_forward(exchange))
        return 0;
    if (secret != NULL)
        wrapped_trace(exchange->key, "derive", traced);
    return exchange->stock->keyexch.derive(exchange->forwarded, secret, secret_len, size);
}
