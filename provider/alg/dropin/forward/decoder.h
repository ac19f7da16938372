/* Decoders, so that a key read from a file belongs to fastec rather than to stock.
 *
 * libcrypto copies a key into whichever provider operates on it. That doubles a private key's use
 * of the secure heap, and the copy goes stale if the key changes. But every decoder slows the
 * loading of all other keys, so a type has one only where one of those problems arises.
 *
 * The family may parse common files itself. Any other file goes to stock's decoder, whose key
 * becomes the twin. If that gives no key, we succeed without one, and libcrypto tries the next
 * decoder. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_DECODER_H
#define PROVIDER_ALG_DROPIN_FORWARD_DECODER_H

#include "key.h"
#include "keyfile/decoder.h"
#include "keyfile/der.h"

struct dropin_files {
    const struct dropin_type *type;
    const char *oid;
    struct stock_name decoders[3]; /* STOCK_DECODERS */

    /* Fills an empty native form, or returns false. `info` is NULL for the type-specific structure,
     * where `selection` says what the caller expects. May be NULL. */
    bool (*read_native)(struct dropin_key *key, const struct der_file *file,
                        const struct key_info *info, enum structure structure, int selection);
};

#define STOCK_DECODERS(key_type)                                                                   \
    {                                                                                              \
        [PRIVATE_KEY_INFO] = {OSSL_OP_DECODER, key_type, PRIVATE_STRUCTURE},                       \
        [PUBLIC_KEY_INFO] = {OSSL_OP_DECODER, key_type, PUBLIC_STRUCTURE}, [TYPE_SPECIFIC] = {     \
            OSSL_OP_DECODER,                                                                       \
            key_type,                                                                              \
            SPECIFIC_STRUCTURE                                                                     \
        }                                                                                          \
    }

/* For DECODER(), with a struct dropin_files for the type. */
OSSL_FUNC_decoder_decode_fn dropin_decode;
OSSL_FUNC_decoder_export_object_fn dropin_decoder_export;

#endif
