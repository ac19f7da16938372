/* Decoders that make a key from a file ours, and not the default provider's.
 *
 * libcrypto copies a key into whichever provider operates on it, and goes on using that copy after
 * the key has changed. So a key that can change must belong to the provider that will use it.
 *
 * The family reads the files of plain keys. Any other is read by the default provider's decoder,
 * whose key becomes the twin. A file that gives no key is left for that decoder's own turn. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_DECODER_H
#define PROVIDER_ALG_DROPIN_FORWARD_DECODER_H

#include "key.h"
#include "keyfile/decoder.h"
#include "keyfile/der.h"

struct wrapped_files {
    const struct wrapped_type *type;
    const char *oid;

    /* Fills an empty native form, or leaves it empty. `info` is NULL for the type-specific
     * structure, where `selection` says what the caller expects. */
    bool (*read_plain)(struct wrapped_key *key, const struct der_file *file,
                       const struct key_info *info, enum structure structure, int selection);
};

/* For DECODER(), with a struct wrapped_files for the type. */
OSSL_FUNC_decoder_decode_fn wrapped_decode;
OSSL_FUNC_decoder_export_object_fn wrapped_decoder_export;

OSSL_FUNC_keymgmt_load_fn wrapped_load;

#endif
