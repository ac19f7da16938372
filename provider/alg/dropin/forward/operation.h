/* The context of an exchange, a signature, a KEM or a KDF, with functions that forward every call.
 *
 * A family may begin an operation natively, and forward only what it cannot serve. The first
 * forwarded call starts stock's context and brings it up to date, and the operation then stays
 * there.
 *
 * We also offer operations that are always forwarded. Otherwise libcrypto would copy our key into
 * stock, where the copy could go stale or lie outside the secure heap. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_OPERATION_H
#define PROVIDER_ALG_DROPIN_FORWARD_OPERATION_H

#include "keymgmt.h"

struct forward_target {
    struct stock_name stock;
    const char *traced; /* the algorithm's name in the trace */
};

struct forward {
    const struct forward_target *target;
    struct provider *provider;
    struct dropin_key *key, *peer;
    int init_id; /* the init call that was served natively, to replay when forwarding; or 0 */

    const struct stock *stock;
    void *forwarded; /* stock's context, or NULL */
};

struct forward *forward_new(struct provider *provider, const struct forward_target *target);

/* The same for a signature whose digest depends on the query. Stock's context is started at once.
 */
struct forward *forward_new_with_query(struct provider *provider,
                                       const struct forward_target *target, const char *query);

/* Starts stock's context, unless there is one. */
bool forward_start(struct forward *context);

/* Begins an operation with the init function of this id. It is served natively if `native` is set
 * and nothing was forwarded before. A NULL key keeps the last one. `digest` and `sender` are for
 * the functions that take them. */
struct init_call {
    int id;
    struct dropin_key *key, *sender;
    const char *digest;
    const OSSL_PARAM *params;
    bool native;
};

int forward_init(struct forward *context, struct init_call call);

/* Lists the parameters. `context` may be NULL. */
const OSSL_PARAM *forward_list_params(const struct forward *context, struct provider *provider,
                                      const struct forward_target *target, bool settable);

/* For every kind of operation. */
OSSL_FUNC_signature_freectx_fn forward_free;
OSSL_FUNC_signature_dupctx_fn forward_dup;
OSSL_FUNC_signature_get_ctx_params_fn forward_get_params;
OSSL_FUNC_signature_set_ctx_params_fn forward_set_params;

/* An exchange takes its peer natively if `native` is set and nothing was forwarded before. */
int forward_set_peer(struct forward *context, struct dropin_key *peer, bool native);
OSSL_FUNC_keyexch_derive_fn forward_derive;

OSSL_FUNC_signature_sign_init_fn forward_sign_init, forward_sign_message_init, forward_verify_init,
    forward_verify_message_init, forward_encapsulate_init, forward_decapsulate_init;
OSSL_FUNC_signature_sign_fn forward_sign, forward_digest_sign;
OSSL_FUNC_signature_verify_fn forward_verify, forward_digest_verify;
OSSL_FUNC_signature_digest_sign_update_fn forward_sign_update, forward_verify_update;
OSSL_FUNC_signature_digest_sign_final_fn forward_sign_final;
int forward_verify_final(void *ctx);

typedef int auth_init_fn(void *ctx, void *key, void *sender, const OSSL_PARAM params[]);

auth_init_fn forward_auth_encapsulate_init, forward_auth_decapsulate_init;
OSSL_FUNC_kem_encapsulate_fn forward_encapsulate;
OSSL_FUNC_kem_decapsulate_fn forward_decapsulate;

/* Defines id_target, and the functions id_gettable and id_settable. */
#define FORWARD_TARGET(id, operation, name, traced)                                                \
    static const struct forward_target id##_target = {{operation, name, NULL}, traced};            \
    __attribute__((unused)) static const OSSL_PARAM *id##_gettable(void *ctx, void *provctx)       \
    {                                                                                              \
        return forward_list_params(ctx, provctx, &id##_target, false);                             \
    }                                                                                              \
    static const OSSL_PARAM *id##_settable(void *ctx, void *provctx)                               \
    {                                                                                              \
        return forward_list_params(ctx, provctx, &id##_target, true);                              \
    }

/* The same and id_new, for any operation but a signature. */
#define FORWARD_CONTEXT(id, operation, name)                                                       \
    FORWARD_TARGET(id, operation, name, name)                                                      \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return forward_new(provctx, &id##_target);                                                 \
    }

// clang-format off
/* Defines the dispatch table `id` for a key type's DHKEM. */
#define FORWARD_KEM(id, key_type)                                                                  \
    FORWARD_CONTEXT(id, OSSL_OP_KEM, key_type)                                                     \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(KEM_NEWCTX, id##_new),                                                            \
        DISPATCH(KEM_FREECTX, forward_free),                                                       \
        DISPATCH(KEM_SET_CTX_PARAMS, forward_set_params),                                          \
        DISPATCH(KEM_SETTABLE_CTX_PARAMS, id##_settable),                                          \
        DISPATCH(KEM_ENCAPSULATE_INIT, forward_encapsulate_init),                                  \
        DISPATCH(KEM_AUTH_ENCAPSULATE_INIT, forward_auth_encapsulate_init),                        \
        DISPATCH(KEM_ENCAPSULATE, forward_encapsulate),                                            \
        DISPATCH(KEM_DECAPSULATE_INIT, forward_decapsulate_init),                                  \
        DISPATCH(KEM_AUTH_DECAPSULATE_INIT, forward_auth_decapsulate_init),                        \
        DISPATCH(KEM_DECAPSULATE, forward_decapsulate),                                            \
        DISPATCH_END,                                                                              \
    };

/* Defines the dispatch table `id` for a composite signature, such as ECDSA-SHA256. `key_types` is a
 * function that lists them, and `takes` is one of the two sets of entries below. */
#define FORWARD_SIGNATURE(id, name, traced, key_types, takes)                                      \
    FORWARD_TARGET(id, OSSL_OP_SIGNATURE, name, traced)                                            \
    static void *id##_new(void *provctx, const char *query)                                        \
    {                                                                                              \
        return forward_new_with_query(provctx, &id##_target, query);                               \
    }                                                                                              \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(SIGNATURE_NEWCTX, id##_new),                                                      \
        DISPATCH(SIGNATURE_FREECTX, forward_free),                                                 \
        DISPATCH(SIGNATURE_DUPCTX, forward_dup),                                                   \
        DISPATCH(SIGNATURE_QUERY_KEY_TYPES, key_types),                                            \
        DISPATCH(SIGNATURE_GET_CTX_PARAMS, forward_get_params),                                    \
        DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, id##_gettable),                                    \
        DISPATCH(SIGNATURE_SET_CTX_PARAMS, forward_set_params),                                    \
        DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, id##_settable),                                    \
        DISPATCH(SIGNATURE_SIGN_INIT, forward_sign_init),                                          \
        DISPATCH(SIGNATURE_VERIFY_INIT, forward_verify_init),                                      \
        DISPATCH(SIGNATURE_SIGN, forward_sign),                                                    \
        DISPATCH(SIGNATURE_VERIFY, forward_verify),                                                \
        takes,                                                                                     \
        DISPATCH_END,                                                                              \
    };

#define TAKES_MESSAGES                                                                             \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, forward_sign_message_init),                              \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, forward_verify_message_init)

#define TAKES_STREAMS                                                                              \
    TAKES_MESSAGES,                                                                                \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, forward_sign_update),                                  \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, forward_sign_final),                                    \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, forward_verify_update),                              \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, forward_verify_final)
// clang-format on

#endif
