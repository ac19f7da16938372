/* ECDH, and stock's DHKEM on our keys. The plain exchange on a curve of ours runs natively. A
 * context that is given a parameter (a KDF, or the cofactor mode) or any other key is forwarded. */
#include <openssl/crypto.h>

#include "alg/dropin/forward/operation.h"
#include "ec.h"
#include "support/error.h"
#include "support/random.h"

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return forward_init(ctx, (struct init_call){OSSL_FUNC_KEYEXCH_INIT, key, .params = params,
                                                .native = params_empty(params)});
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    return params_empty(params) ? 1 : forward_set_params(ctx, params);
}

static bool is_native(const struct forward *context, const struct dropin_key *peer)
{
    const struct ec_key *key = (const struct ec_key *)context->key;

    return context->forwarded == NULL && key->base.private_key != NULL && peer != NULL
           && peer->type == &ec_type && peer->has_public
           && ((const struct ec_key *)peer)->curve == key->curve
           && !ec_stock_derives(context->provider, key->curve);
}

static int set_peer(void *ctx, void *peer)
{
    return forward_set_peer(ctx, peer, is_native(ctx, peer));
}

/* As in stock, a short buffer gets the start of the secret. */
static int derive(void *ctx, unsigned char *secret, size_t *secret_len, size_t size)
{
    const struct forward *context = ctx;
    const struct ec_key *key = (const struct ec_key *)context->key;
    const struct ec_key *peer = (const struct ec_key *)context->peer;
    struct fastec_source blinding = random_source(context->provider);
    uint8_t x[FASTEC_CURVE_LEN_MAX];

    compat_drop_skey_error(context->provider);
    if (!is_native(context, context->peer) || (secret != NULL && size == 0))
        return forward_derive(ctx, secret, secret_len, size);

    const struct fastec_domain *domain = key->curve->domain;

    if (secret == NULL) {
        *secret_len = domain->len;
        return 1;
    }
    if (!dropin_check_private(&key->base))
        return 0;
    trace(context->provider, "derive", "ECDH", domain->name, NATIVE);
    if (!check_status(context->provider,
                      key->curve->derive(x, key->base.private_key, &peer->point, &blinding), "ECDH",
                      "exchange"))
        return 0;
    *secret_len = size < domain->len ? size : domain->len;
    memcpy(secret, x, *secret_len);
    OPENSSL_cleanse(x, sizeof x);
    return 1;
}

FORWARD_CONTEXT(ecdh, OSSL_OP_KEYEXCH, "ECDH")

static const OSSL_DISPATCH ecdh[] = {
    DISPATCH(KEYEXCH_NEWCTX, ecdh_new),
    DISPATCH(KEYEXCH_FREECTX, forward_free),
    DISPATCH(KEYEXCH_DUPCTX, forward_dup),
    DISPATCH(KEYEXCH_INIT, init),
    DISPATCH(KEYEXCH_SET_PEER, set_peer),
    DISPATCH(KEYEXCH_DERIVE, derive),
    DISPATCH(KEYEXCH_GET_CTX_PARAMS, forward_get_params),
    DISPATCH(KEYEXCH_GETTABLE_CTX_PARAMS, ecdh_gettable),
    DISPATCH(KEYEXCH_SET_CTX_PARAMS, set_params),
    DISPATCH(KEYEXCH_SETTABLE_CTX_PARAMS, ecdh_settable),
    DISPATCH_END,
};

FORWARD_KEM(dhkem, "EC")

const struct operation ecdh_operations[] = {
    {OSSL_OP_KEYEXCH, ecdh, .names = "ECDH"},
    {OSSL_OP_KEM, dhkem, .needs = HAS_DHKEM},
    {0},
};
