#include "encoder.h"

#include <openssl/crypto.h>

#include "support/error.h"

struct encoder {
    struct provider *provider;
    struct stock_encoder functions;
    void *forwarded; /* the default provider's context */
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
        encoder->forwarded = encoder->functions.newctx(stock->provctx);
    if (encoder->forwarded != NULL)
        return encoder;
    OPENSSL_free(encoder);
    return NULL;
}

void wrapped_encoder_free(void *ctx)
{
    struct encoder *encoder = ctx;

    if (encoder != NULL)
        encoder->functions.freectx(encoder->forwarded);
    OPENSSL_free(encoder);
}

int wrapped_encoder_set_params(void *ctx, const OSSL_PARAM params[])
{
    const struct encoder *encoder = ctx;

    return encoder->functions.set_ctx_params == NULL
           || encoder->functions.set_ctx_params(encoder->forwarded, params) > 0;
}

int wrapped_encode(void *ctx, OSSL_CORE_BIO *out, const void *obj_raw,
                   const OSSL_PARAM obj_abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *cb,
                   void *cbarg)
{
    const struct encoder *encoder = ctx;
    struct twin twin;

    if (obj_raw == NULL || obj_abstract != NULL)
        return RAISE(encoder->provider, ERROR_KEY, "only keys that fastec holds can be written");

    if (!twin_borrow(&twin, obj_raw, TO_ASK))
        return 0;

    /* The encoders for MSBLOB and PVK fail with -1. */
    const int result =
        encoder->functions.encode(encoder->forwarded, out, twin.key, NULL, selection, cb, cbarg);

    twin_return(&twin);
    return result;
}
