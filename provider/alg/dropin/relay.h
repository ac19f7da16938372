/* Operations that we only pass to the default provider: a key type's KEM, and its composite
 * signatures such as ECDSA-SHA256.
 *
 * If we did not offer them, libcrypto would copy our key into the default provider, and go on using
 * that copy after the key has changed. The twin changes with its key. */
#ifndef PROVIDER_ALG_DROPIN_RELAY_H
#define PROVIDER_ALG_DROPIN_RELAY_H

#include "later.h"
#include "wrapped.h"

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
OSSL_FUNC_signature_sign_fn relay_sign;
OSSL_FUNC_signature_verify_fn relay_verify;
OSSL_FUNC_signature_digest_sign_update_fn relay_sign_update, relay_verify_update;
OSSL_FUNC_signature_digest_sign_final_fn relay_sign_final;
int relay_verify_final(void *ctx);

typedef int relay_auth_init_fn(void *ctx, void *key, void *sender, const OSSL_PARAM params[]);

relay_auth_init_fn relay_auth_encapsulate_init, relay_auth_decapsulate_init;
OSSL_FUNC_kem_encapsulate_fn relay_encapsulate;
OSSL_FUNC_kem_decapsulate_fn relay_decapsulate;

/* Each table is one of these, and the functions that libcrypto may call without a context. */
// clang-format off
#define RELAY_SIGNATURE_FUNCTIONS                                                                  \
    DISPATCH(SIGNATURE_FREECTX, relay_free),                                                       \
    DISPATCH(SIGNATURE_DUPCTX, relay_dup),                                                         \
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, relay_get_params),                                          \
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, relay_set_params),                                          \
    DISPATCH(SIGNATURE_SIGN_INIT, relay_sign_init),                                                \
    DISPATCH(SIGNATURE_SIGN, relay_sign),                                                          \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, relay_sign_message_init),                                \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, relay_sign_update),                                    \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, relay_sign_final),                                      \
    DISPATCH(SIGNATURE_VERIFY_INIT, relay_verify_init),                                            \
    DISPATCH(SIGNATURE_VERIFY, relay_verify),                                                      \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, relay_verify_message_init),                            \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, relay_verify_update),                                \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, relay_verify_final),                                  \
    DISPATCH_END

#define RELAY_KEM_FUNCTIONS                                                                        \
    DISPATCH(KEM_FREECTX, relay_free),                                                             \
    DISPATCH(KEM_SET_CTX_PARAMS, relay_set_params),                                                \
    DISPATCH(KEM_ENCAPSULATE_INIT, relay_encapsulate_init),                                        \
    DISPATCH(KEM_AUTH_ENCAPSULATE_INIT, relay_auth_encapsulate_init),                              \
    DISPATCH(KEM_ENCAPSULATE, relay_encapsulate),                                                  \
    DISPATCH(KEM_DECAPSULATE_INIT, relay_decapsulate_init),                                        \
    DISPATCH(KEM_AUTH_DECAPSULATE_INIT, relay_auth_decapsulate_init),                              \
    DISPATCH(KEM_DECAPSULATE, relay_decapsulate),                                                  \
    DISPATCH_END
// clang-format on

#endif
