#include "decoder.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "keymgmt.h"
#include "support/error.h"

/* Stock's EC decoder may also return an SM2 key, which we ignore. */
static int load_twin(const OSSL_PARAM params[], void *arg)
{
    struct twin *twin = arg;
    const OSSL_PARAM *type = OSSL_PARAM_locate_const(params, OSSL_OBJECT_PARAM_DATA_TYPE);
    const OSSL_PARAM *reference = OSSL_PARAM_locate_const(params, OSSL_OBJECT_PARAM_REFERENCE);

    if (type != NULL && reference != NULL && text_is(text_of_param(type), twin->stock->name->name))
        twin->key =
            STOCK(twin->stock, keymgmt_load, KEYMGMT_LOAD)(reference->data, reference->data_size);
    return 1;
}

static struct dropin_key *read_forwarded(const struct decoder *decoder, OSSL_CORE_BIO *in,
                                         OSSL_PASSPHRASE_CALLBACK *ask, void *ask_arg)
{
    const struct dropin_files *files = decoder->type;
    const struct stock *stock = stock_find(decoder->provider, &files->decoders[decoder->structure]);
    struct twin twin = {.stock = stock_find(decoder->provider, &files->type->keymgmt)};
    void *ctx = stock != NULL && twin.stock != NULL
                    ? STOCK(stock, decoder_newctx, DECODER_NEWCTX)(stock->provctx)
                    : NULL;

    if (ctx == NULL)
        return NULL;
    STOCK(stock, decoder_decode, DECODER_DECODE)(ctx, in, decoder->selection, load_twin, &twin, ask,
                                                 ask_arg);
    STOCK(stock, decoder_freectx, DECODER_FREECTX)(ctx);
    return dropin_around(decoder->provider, files->type, twin.stock, twin.key);
}

static struct dropin_key *read_native(const struct decoder *decoder, const struct der_file *file,
                                      const struct key_info *info)
{
    const struct dropin_files *files = decoder->type;

    if (files->read_native == NULL || dropin_steps_aside(decoder->provider, files->type))
        return NULL;

    struct dropin_key *key = dropin_new(decoder->provider, files->type);

    if (key != NULL && files->read_native(key, file, info, decoder->structure, decoder->selection))
        return key;
    dropin_free(key);
    return NULL;
}

static struct dropin_key *read_key(const struct decoder *decoder, OSSL_CORE_BIO *in,
                                   OSSL_PASSPHRASE_CALLBACK *ask, void *ask_arg)
{
    const struct dropin_files *files = decoder->type;
    const struct host *host = &decoder->provider->host;
    const int start = host->control(in, BIO_C_FILE_TELL, 0, NULL);
    struct dropin_key *key = NULL;
    struct der_file file;
    struct key_info info;
    bool out_of_memory;
    const bool read = der_read(&file, &out_of_memory, decoder->provider, in);
    const bool specific = decoder->structure == TYPE_SPECIFIC;
    const bool opened = read && !specific && der_open(&info, &file, decoder->structure);
    const bool wanted = (!opened || der_is_oid(info.oid, files->oid))
                        && decoder_is_wanted(decoder, files->type->keymgmt.name);

    if (wanted && read && !file.oversized && (opened || specific))
        key = read_native(decoder, &file, opened ? &info : NULL);
    der_release(&file);
    if (!wanted || key != NULL)
        return key;
    /* A seek's result means different things for different BIOs, so we check the position. */
    host->control(in, BIO_C_FILE_SEEK, start, NULL);
    if (host->control(in, BIO_C_FILE_TELL, 0, NULL) != start)
        return NULL;
    return read_forwarded(decoder, in, ask, ask_arg);
}

int dropin_decode(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *data_cb,
                  void *data_cbarg, OSSL_PASSPHRASE_CALLBACK *pw_cb, void *pw_cbarg)
{
    struct decoder *decoder = ctx;

    decoder->selection = selection;
    errors_hold(decoder->provider);

    struct dropin_key *key = read_key(decoder, in, pw_cb, pw_cbarg);

    errors_drop(decoder->provider);

    int ok = key == NULL || decoder_hand_over(key, key->type->keymgmt.name, data_cb, data_cbarg);

    dropin_free(key);
    return ok;
}

int dropin_decoder_export(void *ctx, const void *objref, size_t objref_sz, OSSL_CALLBACK *export_cb,
                          void *export_cbarg)
{
    struct dropin_key *key = decoder_referent(objref, objref_sz);

    return key != NULL ? dropin_export(key, decoder_selection(ctx), export_cb, export_cbarg) : 0;
}
