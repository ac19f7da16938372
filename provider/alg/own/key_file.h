/* Key files for raw keys, laid out as RFC 8410 does for X25519. */
#ifndef PROVIDER_ALG_OWN_KEY_FILE_H
#define PROVIDER_ALG_OWN_KEY_FILE_H

#include "raw_key.h"
#include "structure.h"

/* An encoder learns the key type from the key, so these serve every type. */
extern const struct key_encoder key_encoders[];

/* Decoders read DER; the default provider removes PEM and encryption first. A decoder's table is a
 * constructor that calls key_decoder_new(), and one of the two lists below. */
void *key_decoder_new(struct provider *provider, const struct raw_type *type);

OSSL_FUNC_decoder_freectx_fn key_decoder_free;
OSSL_FUNC_decoder_export_object_fn key_decoder_export;
OSSL_FUNC_decoder_decode_fn key_decode_private, key_decode_public;

#define KEY_DECODER_FUNCTIONS(half)                                                                \
    DISPATCH(DECODER_FREECTX, key_decoder_free),                                                   \
        DISPATCH(DECODER_EXPORT_OBJECT, key_decoder_export),                                       \
        DISPATCH(DECODER_DOES_SELECTION, structure_does_##half),                                   \
        DISPATCH(DECODER_DECODE, key_decode_##half), DISPATCH_END

/* The key manager's side of a decoder: takes a reference to the key that one produced. */
OSSL_FUNC_keymgmt_load_fn key_decoder_load;

/* The AlgorithmIdentifier of a key type, for X509_ALGOR_free(). */
X509_ALGOR *key_file_identifier(const struct provider *provider, const struct raw_type *type);

#endif
