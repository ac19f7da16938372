#include "encoder.h"

#include <openssl/crypto.h>

#include "support/error.h"

struct encoder {
    struct provider *provider;
    const struct stock *stock;
    void *forwarded; /* stock's context */
};

int dropin_encoder_does(struct provider *provider, const struct stock_name *name, int selection)
{
    const struct stock *stock = stock_find_quietly(provider, name);

    if (stock == NULL)
        return 0;

    OSSL_FUNC_encoder_does_selection_fn *does =
        STOCK(stock, encoder_does_selection, ENCODER_DOES_SELECTION);

    return does == NULL || does(stock->provctx, selection);
}

void *dropin_encoder_new(struct provider *provider, const struct stock_name *name)
{
    const struct stock *stock = stock_find(provider, name);
    struct encoder *encoder = stock != NULL ? allocate(provider, sizeof *encoder) : NULL;

    if (encoder == NULL)
        return NULL;
    *encoder = (struct encoder){provider, stock,
                                STOCK(stock, encoder_newctx, ENCODER_NEWCTX)(stock->provctx)};
    if (encoder->forwarded != NULL)
        return encoder;
    OPENSSL_free(encoder);
    return NULL;
}

void dropin_encoder_free(void *ctx)
{
    struct encoder *encoder = ctx;

    if (encoder != NULL)
        STOCK(encoder->stock, encoder_freectx, ENCODER_FREECTX)(encoder->forwarded);
    OPENSSL_free(encoder);
}

int dropin_encoder_set_params(void *ctx, const OSSL_PARAM params[])
{
    const struct encoder *encoder = ctx;
    OSSL_FUNC_encoder_set_ctx_params_fn *set =
        STOCK(encoder->stock, encoder_set_ctx_params, ENCODER_SET_CTX_PARAMS);

    return set == NULL || set(encoder->forwarded, params) > 0;
}

int dropin_encode(void *ctx, OSSL_CORE_BIO *out, const void *obj_raw,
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
    const int result = STOCK(encoder->stock, encoder_encode, ENCODER_ENCODE)(
        encoder->forwarded, out, twin.key, NULL, selection, cb, cbarg);

    twin_return(&twin);
    return result;
}
