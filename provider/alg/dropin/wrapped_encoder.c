#include "wrapped_encoder.h"

#include <openssl/crypto.h>

#include "error.h"

struct encoder {
    struct provider *provider;
    struct stock_encoder functions;
    void *twin; /* the default provider's context */
};

int wrapped_encoder_does(struct provider *provider, const struct wrapped_type *type,
                         const char *format, int selection)
{
    const struct stock *stock = stock_find_quietly(provider, type->name);
    struct stock_encoder functions;

    return stock != NULL && stock_find_encoder(&functions, stock, format)
           && (functions.does_selection == NULL
               || functions.does_selection(stock->provctx, selection));
}

void *wrapped_encoder_new(struct provider *provider, const struct wrapped_type *type,
                          const char *format)
{
    const struct stock *stock = stock_find(provider, type->name);
    struct encoder *encoder = stock != NULL ? allocate(provider, sizeof *encoder) : NULL;

    if (encoder == NULL)
        return NULL;
    encoder->provider = provider;
    if (stock_find_encoder(&encoder->functions, stock, format))
        encoder->twin = encoder->functions.newctx(stock->provctx);
    if (encoder->twin != NULL)
        return encoder;
    OPENSSL_free(encoder);
    return NULL;
}

void wrapped_encoder_free(void *ctx)
{
    struct encoder *encoder = ctx;

    if (encoder != NULL)
        encoder->functions.freectx(encoder->twin);
    OPENSSL_free(encoder);
}

int wrapped_encoder_set_params(void *ctx, const OSSL_PARAM params[])
{
    const struct encoder *encoder = ctx;

    return encoder->functions.set_ctx_params == NULL
           || encoder->functions.set_ctx_params(encoder->twin, params);
}

int wrapped_encode(void *ctx, OSSL_CORE_BIO *out, const void *obj_raw,
                   const OSSL_PARAM obj_abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *cb,
                   void *cbarg)
{
    const struct encoder *encoder = ctx;
    const struct stock *stock;

    if (obj_raw == NULL || obj_abstract != NULL)
        return RAISE(encoder->provider, ERROR_KEY, "only keys that fastec holds can be written");

    void *twin = wrapped_twin(obj_raw, &stock);

    return twin != NULL
           && encoder->functions.encode(encoder->twin, out, twin, NULL, selection, cb, cbarg);
}
