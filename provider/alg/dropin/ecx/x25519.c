/* The X25519 exchange, and stock's DHKEM on our keys. */
#include <openssl/params.h>

#include "alg/dropin/forward/operation.h"
#include "alg/options.h"
#include "ecx.h"

/* The exchange has no settings. */
static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    (void)params;
    return forward_init(ctx, (struct init_call){OSSL_FUNC_KEYEXCH_INIT, key, .native = true});
}

static int set_peer(void *ctx, void *peer)
{
    return forward_set_peer(ctx, peer, true);
}

/* In plain C our ladder is slower than stock's. Naming X25519 in `accelerate` overrides that. */
static bool is_native(const struct forward *context)
{
    return context->key->private_key != NULL && context->peer != NULL && context->peer->has_public
           && (!ecx_core(context->provider)->in_plain_c || context->provider->catalog->listed);
}

/* A peer of small order is forwarded too, so that it fails with stock's error. */
static int derive(void *ctx, unsigned char *secret, size_t *secret_len, size_t size)
{
    const struct forward *context = ctx;
    const struct ecx_key *peer = (const struct ecx_key *)context->peer;

    compat_drop_skey_error(context->provider);
    if (!is_native(context)
        || (secret != NULL
            && (size < ECX_LEN
                || ecx_core(context->provider)
                           ->derive(secret, context->key->private_key, peer->public_key)
                       != FASTEC_OK)))
        return forward_derive(ctx, secret, secret_len, size);
    if (secret != NULL)
        trace(context->provider, "derive", "X25519", "", NATIVE);
    *secret_len = ECX_LEN;
    return 1;
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    if (!params_empty(params) && param_is(params, PARAM_NATIVE))
        return OSSL_PARAM_set_int(params, is_native(ctx));
    return forward_get_params(ctx, params);
}

FORWARD_CONTEXT(x25519, OSSL_OP_KEYEXCH, "X25519")

static const OSSL_DISPATCH x25519[] = {
    DISPATCH(KEYEXCH_NEWCTX, x25519_new),
    DISPATCH(KEYEXCH_FREECTX, forward_free),
    DISPATCH(KEYEXCH_DUPCTX, forward_dup),
    DISPATCH(KEYEXCH_INIT, init),
    DISPATCH(KEYEXCH_SET_PEER, set_peer),
    DISPATCH(KEYEXCH_DERIVE, derive),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, get_params),
    DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, x25519_gettable),
    DISPATCH(KEYEXCH_SET_CTX_PARAMS, forward_set_params),
    DISPATCH(KEYEXCH_SETTABLE_CTX_PARAMS, x25519_settable),
    DISPATCH_END,
};

FORWARD_KEM(dhkem, "X25519")

const struct operation x25519_operations[] = {
    {OSSL_OP_KEYEXCH, .functions = x25519},
    {OSSL_OP_KEM, dhkem, .needs = HAS_DHKEM},
    {0},
};
