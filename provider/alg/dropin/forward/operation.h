/* Operations that we only pass to the default provider: a key type's KEM, its composite signatures
 * such as ECDSA-SHA256, and Ed25519 with any parameter.
 *
 * If we did not offer them, libcrypto would copy our key into the default provider, and go on using
 * that copy after the key has changed. The twin changes with its key. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_OPERATION_H
#define PROVIDER_ALG_DROPIN_FORWARD_OPERATION_H

#include "compat.h"
#include "key.h"

struct relay_target {
    const struct wrapped_type *type;
    int operation;
    const char *name;   /* the default provider's first for the algorithm */
    const char *traced; /* ours */
};

void *relay_new(struct provider *provider, const struct relay_target *target, const char *query);

/* `id` is that of the operation's function for the gettable or the settable parameters. */
const OSSL_PARAM *relay_params(void *ctx, struct provider *provider,
                               const struct relay_target *target, int id);

OSSL_FUNC_signature_freectx_fn relay_free;
OSSL_FUNC_signature_dupctx_fn relay_dup;
OSSL_FUNC_signature_get_ctx_params_fn relay_get_params;
OSSL_FUNC_signature_set_ctx_params_fn relay_set_params;

OSSL_FUNC_signature_sign_init_fn relay_sign_init, relay_sign_message_init, relay_verify_init,
    relay_verify_message_init, relay_encapsulate_init, relay_decapsulate_init;
OSSL_FUNC_signature_digest_sign_init_fn relay_digest_sign_init;
OSSL_FUNC_signature_sign_fn relay_sign, relay_digest_sign;
OSSL_FUNC_signature_verify_fn relay_verify, relay_digest_verify;
OSSL_FUNC_signature_digest_sign_update_fn relay_sign_update, relay_verify_update;
OSSL_FUNC_signature_digest_sign_final_fn relay_sign_final;
int relay_verify_final(void *ctx);

typedef int relay_auth_init_fn(void *ctx, void *key, void *sender, const OSSL_PARAM params[]);

relay_auth_init_fn relay_auth_encapsulate_init, relay_auth_decapsulate_init;
OSSL_FUNC_kem_encapsulate_fn relay_encapsulate;
OSSL_FUNC_kem_decapsulate_fn relay_decapsulate;

// clang-format off
/* A composite signature's table has these, and the functions that are called without a context. */
#define RELAY_SIGNATURE_FUNCTIONS                                                                  \
    DISPATCH(SIGNATURE_FREECTX, relay_free),                                                       \
    DISPATCH(SIGNATURE_DUPCTX, relay_dup),                                                         \
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, relay_get_params),                                          \
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, relay_set_params),                                          \
    DISPATCH(SIGNATURE_SIGN_INIT, relay_sign_init),                                                \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, relay_sign_message_init),                                \
    DISPATCH(SIGNATURE_SIGN, relay_sign),                                                          \
    DISPATCH(SIGNATURE_VERIFY_INIT, relay_verify_init),                                            \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, relay_verify_message_init),                            \
    DISPATCH(SIGNATURE_VERIFY, relay_verify),                                                      \
    DISPATCH_END

/* Before those, for one that takes its message in pieces. */
#define RELAY_STREAM_FUNCTIONS                                                                     \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, relay_sign_update),                                    \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, relay_sign_final),                                      \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, relay_verify_update),                                \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, relay_verify_final)

/* Defines the dispatch table `id` for a key type's KEM. */
#define RELAY_KEM(id, type, name)                                                                  \
    static const struct relay_target id##_target = {type, OSSL_OP_KEM, name, name};                \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return relay_new(provctx, &id##_target, NULL);                                             \
    }                                                                                              \
    static const OSSL_PARAM *id##_settable(void *ctx, void *provctx)                               \
    {                                                                                              \
        return relay_params(ctx, provctx, &id##_target, OSSL_FUNC_KEM_SETTABLE_CTX_PARAMS);        \
    }                                                                                              \
    const OSSL_DISPATCH id[] = {                                                                   \
        DISPATCH(KEM_NEWCTX, id##_new),                                                            \
        DISPATCH(KEM_FREECTX, relay_free),                                                         \
        DISPATCH(KEM_SET_CTX_PARAMS, relay_set_params),                                            \
        DISPATCH(KEM_SETTABLE_CTX_PARAMS, id##_settable),                                          \
        DISPATCH(KEM_ENCAPSULATE_INIT, relay_encapsulate_init),                                    \
        DISPATCH(KEM_AUTH_ENCAPSULATE_INIT, relay_auth_encapsulate_init),                          \
        DISPATCH(KEM_ENCAPSULATE, relay_encapsulate),                                              \
        DISPATCH(KEM_DECAPSULATE_INIT, relay_decapsulate_init),                                    \
        DISPATCH(KEM_AUTH_DECAPSULATE_INIT, relay_auth_decapsulate_init),                          \
        DISPATCH(KEM_DECAPSULATE, relay_decapsulate),                                              \
        DISPATCH_END,                                                                              \
    };
// clang-format on

#endif
