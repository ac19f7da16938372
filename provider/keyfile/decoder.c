#include "decoder.h"

#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "support/error.h"

void *decoder_new(struct provider *provider, const void *type, enum structure structure)
{
    struct decoder *decoder = allocate(provider, sizeof *decoder);

    if (decoder != NULL)
        *decoder = (struct decoder){provider, type, structure, 0};
    return decoder;
}

void decoder_free(void *ctx)
{
    OPENSSL_free(ctx);
}

bool decoder_is_wanted(const struct decoder *decoder, const char *key_type)
{
    const struct provider *provider = decoder->provider;

    errors_hold(provider);

    EVP_KEYMGMT *chosen = EVP_KEYMGMT_fetch(provider->libctx, key_type, NULL);
    const bool ours =
        chosen != NULL
        && OSSL_PROVIDER_get0_provider_ctx(EVP_KEYMGMT_get0_provider(chosen)) == provider;

    EVP_KEYMGMT_free(chosen);
    errors_drop(provider);
    return ours;
}

int decoder_hand_over(void *key, const char *key_type, OSSL_CALLBACK *callback, void *arg)
{
    int object_type = OSSL_OBJECT_PKEY;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &object_type),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, (char *)key_type, 0),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof key),
        OSSL_PARAM_END,
    };

    return callback(params, arg);
}

void *decoder_referent(const void *reference, size_t size)
{
    return size == sizeof(void *) ? *(void *const *)reference : NULL;
}
