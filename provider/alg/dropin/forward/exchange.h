/* The context of a key exchange between wrapped keys, and its move to the default provider. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_EXCHANGE_H
#define PROVIDER_ALG_DROPIN_FORWARD_EXCHANGE_H

#include "key.h"

struct exchange {
    struct provider *provider;
    struct wrapped_key *key, *peer;
    const struct stock *stock;
    void *forwarded; /* the default provider's context, or NULL */
};

OSSL_FUNC_keyexch_newctx_fn exchange_new;
OSSL_FUNC_keyexch_freectx_fn exchange_free;
OSSL_FUNC_keyexch_dupctx_fn exchange_dup;

/* Raises an error unless the peer is a key of the same type as ours. */
bool exchange_check_peer(const struct exchange *exchange, const struct wrapped_key *peer);

/* Starts the default provider's context on the key and the peer, unless there is one. */
bool exchange_forward(struct exchange *exchange);
bool exchange_forward_peer(struct exchange *exchange, const struct wrapped_key *peer);
void exchange_stop_forwarding(struct exchange *exchange);

int exchange_derive_forwarded(struct exchange *exchange, const char *traced, uint8_t *secret,
                              size_t *secret_len, size_t size);

#endif
