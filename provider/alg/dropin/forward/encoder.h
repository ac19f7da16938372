/* Encoders that hand a wrapped key's twin to the default provider's encoder for the same format.
 *
 * Without them libcrypto would export the key and import it there, which changes some settings and
 * refuses some keys and selections that the default provider's own keys allow. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_ENCODER_H
#define PROVIDER_ALG_DROPIN_FORWARD_ENCODER_H

#include "algorithm.h"
#include "key.h"
#include "keyfile/structure.h"

/* `format` is how the default provider's properties for the encoder end. */
void *wrapped_encoder_new(struct provider *provider, const struct wrapped_type *type,
                          const char *format);
int wrapped_encoder_does(struct provider *provider, const struct wrapped_type *type,
                         const char *format, int selection);

OSSL_FUNC_encoder_freectx_fn wrapped_encoder_free;
OSSL_FUNC_encoder_set_ctx_params_fn wrapped_encoder_set_params;
OSSL_FUNC_encoder_encode_fn wrapped_encode;

/* Defines the dispatch table `id`. OpenSSL tells these two functions nothing about the format. */
#define WRAPPED_ENCODER(id, type, format)                                                          \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return wrapped_encoder_new(provctx, type, format);                                         \
    }                                                                                              \
    static int id##_does(void *provctx, int selection)                                             \
    {                                                                                              \
        return wrapped_encoder_does(provctx, type, format, selection);                             \
    }                                                                                              \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(ENCODER_NEWCTX, id##_new),                                                        \
        DISPATCH(ENCODER_DOES_SELECTION, id##_does),                                               \
        DISPATCH(ENCODER_FREECTX, wrapped_encoder_free),                                           \
        DISPATCH(ENCODER_SET_CTX_PARAMS, wrapped_encoder_set_params),                              \
        DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, structure_settable_params),                          \
        DISPATCH(ENCODER_ENCODE, wrapped_encode),                                                  \
        DISPATCH_END,                                                                              \
    };

/* The entry for that table in an algorithm's list of encoders. */
#define WRAPPED_ENCODER_ENTRY(id, type, format) {PROVIDER_PROPERTY "," format, id},

/* Applies either macro to both outputs of one structure. */
#define DER_AND_PEM(X, id, type, structure)                                                        \
    X(id##_der, type, "output=der,structure=" structure)                                           \
    X(id##_pem, type, "output=pem,structure=" structure)

#endif
