/* The calling convention of OpenSSL's KEMs, for schemes whose lengths are fixed. */
#ifndef PROVIDER_ALG_OWN_KEM_H
#define PROVIDER_ALG_OWN_KEM_H

#include "provider.h"

struct kem_scheme {
    const char *(*name)(const void *key);
    size_t (*ciphertext_len)(const void *key);
    size_t secret_len;

    /* Makes *slot, which may be NULL, a counted reference to the key, which may be NULL too. */
    void (*hold)(void **slot, void *key);

    /* Each raises its own errors. */
    bool (*encapsulate)(const void *key, uint8_t *ciphertext, uint8_t *secret);
    bool (*decapsulate)(const void *key, uint8_t *secret, const uint8_t *ciphertext);
};

/* A KEM's table is a constructor that calls kem_new(), and KEM_FUNCTIONS with kem_init() or a
 * function that ends in it. */
void *kem_new(struct provider *provider, const struct kem_scheme *scheme);

OSSL_FUNC_kem_freectx_fn kem_free;
OSSL_FUNC_kem_dupctx_fn kem_dup;
OSSL_FUNC_kem_encapsulate_init_fn kem_init;
OSSL_FUNC_kem_encapsulate_fn kem_encapsulate;
OSSL_FUNC_kem_decapsulate_fn kem_decapsulate;
OSSL_FUNC_kem_set_ctx_params_fn kem_set_params;
OSSL_FUNC_kem_settable_ctx_params_fn kem_settable_params;

// clang-format off
#define KEM_FUNCTIONS(init)                                                                        \
    DISPATCH(KEM_FREECTX, kem_free),                                                               \
    DISPATCH(KEM_DUPCTX, kem_dup),                                                                 \
    DISPATCH(KEM_ENCAPSULATE_INIT, init),                                                          \
    DISPATCH(KEM_ENCAPSULATE, kem_encapsulate),                                                    \
    DISPATCH(KEM_DECAPSULATE_INIT, init),                                                          \
    DISPATCH(KEM_DECAPSULATE, kem_decapsulate),                                                    \
    DISPATCH(KEM_SET_CTX_PARAMS, kem_set_params),                                                  \
    DISPATCH(KEM_SETTABLE_CTX_PARAMS, kem_settable_params),                                        \
    DISPATCH_END
// clang-format on

#endif
