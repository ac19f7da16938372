#include "decoder.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "support/error.h"

struct catch
{
    const struct stock *stock;
    void *twin;
};

/* The default provider's EC decoder may also announce an SM2 key, which is not for us. */
static int catch_twin(const OSSL_PARAM params[], void *arg)
{
    struct catch *catch = arg;
    const OSSL_PARAM *type = OSSL_PARAM_locate_const(params, OSSL_OBJECT_PARAM_DATA_TYPE);
    const OSSL_PARAM *reference = OSSL_PARAM_locate_const(params, OSSL_OBJECT_PARAM_REFERENCE);

    if (type != NULL && reference != NULL && text_is(text_of_param(type), catch->stock->key_type))
        catch->twin = catch->stock->keymgmt.load(reference->data, reference->data_size);
    return 1;
}

static struct wrapped_key *read_forwarded(const struct decoder *decoder, OSSL_CORE_BIO *in,
                                          OSSL_PASSPHRASE_CALLBACK *ask, void *ask_arg)
{
    static const char *const formats[] = {
        [PRIVATE_KEY_INFO] = PRIVATE_STRUCTURE,
        [PUBLIC_KEY_INFO] = PUBLIC_STRUCTURE,
        [TYPE_SPECIFIC] = SPECIFIC_STRUCTURE,
    };
    const struct wrapped_type *type = ((const struct wrapped_files *)decoder->type)->type;
    struct catch catch = {stock_find(decoder->provider, type->name), NULL};
    struct stock_decoder functions;

    if (catch.stock == NULL
        || !stock_find_decoder(&functions, catch.stock, formats[decoder->structure]))
        return NULL;

    void *ctx = functions.newctx(catch.stock->provctx);

    if (ctx == NULL)
        return NULL;
    functions.decode(ctx, in, decoder->selection, catch_twin, &catch, ask, ask_arg);
    functions.freectx(ctx);
    return wrapped_around(decoder->provider, type, catch.stock, catch.twin);
}

static struct wrapped_key *read_plain(const struct decoder *decoder, const struct der_file *file,
                                      const struct key_info *info)
{
    const struct wrapped_files *files = decoder->type;
    struct wrapped_key *key = wrapped_new(decoder->provider, files->type);

    if (key != NULL && files->read_plain(key, file, info, decoder->structure, decoder->selection))
        return key;
    wrapped_free(key);
    return NULL;
}

static struct wrapped_key *read_key(const struct decoder *decoder, OSSL_CORE_BIO *in,
                                    OSSL_PASSPHRASE_CALLBACK *ask, void *ask_arg)
{
    const struct wrapped_files *files = decoder->type;
    const struct host *host = &decoder->provider->host;
    const int start = host->control(in, BIO_C_FILE_TELL, 0, NULL);
    struct wrapped_key *key = NULL;
    struct der_file file;
    struct key_info info;
    bool starved;
    const bool read = der_read(&file, &starved, decoder->provider, in);
    const bool specific = decoder->structure == TYPE_SPECIFIC;
    const bool opened = read && !specific && der_open(&info, &file, decoder->structure);
    const bool wanted = (!opened || der_is_oid(info.oid, files->oid))
                        && decoder_is_wanted(decoder, files->type->name);

    if (wanted && read && !file.oversized && (opened || specific))
        key = read_plain(decoder, &file, opened ? &info : NULL);
    der_release(&file);
    if (!wanted || key != NULL)
        return key;
    /* As between any two decoders, the position shows whether the seek worked. */
    host->control(in, BIO_C_FILE_SEEK, start, NULL);
    if (host->control(in, BIO_C_FILE_TELL, 0, NULL) != start)
        return NULL;
    return read_forwarded(decoder, in, ask, ask_arg);
}

int wrapped_decode(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *data_cb,
                   void *data_cbarg, OSSL_PASSPHRASE_CALLBACK *pw_cb, void *pw_cbarg)
{
    struct decoder *decoder = ctx;

    decoder->selection = selection;
    errors_hold(decoder->provider);

    struct wrapped_key *key = read_key(decoder, in, pw_cb, pw_cbarg);

    errors_drop(decoder->provider);

    int ok = key == NULL || decoder_hand_over(key, key->type->name, data_cb, data_cbarg);

    wrapped_free(key);
    return ok;
}

void *wrapped_load(const void *reference, size_t reference_sz)
{
    struct wrapped_key *key = NULL;

    wrapped_hold(&key, decoder_referent(reference, reference_sz));
    return key;
}

int wrapped_decoder_export(void *ctx, const void *objref, size_t objref_sz,
                           OSSL_CALLBACK *export_cb, void *export_cbarg)
{
    struct wrapped_key *key = decoder_referent(objref, objref_sz);

    return key != NULL ? wrapped_export(key, decoder_selection(ctx), export_cb, export_cbarg) : 0;
}
