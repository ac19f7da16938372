/* What every decoder of ours does alike: its context, and how it hands a key to libcrypto. */
#ifndef PROVIDER_KEYFILE_DECODER_H
#define PROVIDER_KEYFILE_DECODER_H

#include "structure.h"

struct decoder {
    struct provider *provider;
    const void *type; /* the family's descriptor of the key type */
    enum structure structure;
    int selection; /* of the latest call */
};

void *decoder_new(struct provider *provider, const void *type, enum structure structure);

OSSL_FUNC_decoder_freectx_fn decoder_free;

/* Whether the default properties choose our key manager of this name. Before 3.5 libcrypto asks
 * every decoder whatever its properties, and a key stays with the provider that decoded it. */
bool decoder_is_wanted(const struct decoder *decoder, const char *key_type);

/* libcrypto takes a reference of its own, through the key manager's `load`. */
int decoder_hand_over(void *key, const char *key_type, OSSL_CALLBACK *callback, void *arg);

/* The key in a reference that decoder_hand_over() made. */
void *decoder_referent(const void *reference, size_t size);

/* What to export of that key, if libcrypto wants it in another provider. */
static inline int decoder_selection(const struct decoder *decoder)
{
    return decoder->selection != 0 ? decoder->selection : OSSL_KEYMGMT_SELECT_ALL;
}

/* Defines the dispatch table `id`, on the functions `family`_decode and `family`_decoder_export. */
#define DECODER(id, family, type, structure, does_selection)                                       \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return decoder_new(provctx, type, structure);                                              \
    }                                                                                              \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(DECODER_NEWCTX, id##_new),                                                        \
        DISPATCH(DECODER_FREECTX, decoder_free),                                                   \
        DISPATCH(DECODER_DOES_SELECTION, does_selection),                                          \
        DISPATCH(DECODER_DECODE, family##_decode),                                                 \
        DISPATCH(DECODER_EXPORT_OBJECT, family##_decoder_export),                                  \
        DISPATCH_END,                                                                              \
    };

/* The struct operation for that table. */
#define DECODER_ENTRY(id, structure, traits)                                                       \
    {OSSL_OP_DECODER, id, .properties = DER_INPUT structure, .needs = (traits)}

#endif
