/* Key files for raw keys, laid out as RFC 8410 does for X25519. */
#ifndef PROVIDER_ALG_OWN_RAW_KEY_FILE_H
#define PROVIDER_ALG_OWN_RAW_KEY_FILE_H

#include "key.h"
#include "keyfile/decoder.h"

/* An encoder learns the key type from the key, so these serve every type. */
extern const struct operation raw_encoders[];

/* For DECODER(), with a struct raw_type for the type. Decoders read DER; the default provider
 * removes PEM and encryption first. */
OSSL_FUNC_decoder_decode_fn raw_decode;
OSSL_FUNC_decoder_export_object_fn raw_decoder_export;

/* The key manager's side of a decoder: takes a reference to the key that one produced. */
OSSL_FUNC_keymgmt_load_fn raw_load;

/* The AlgorithmIdentifier of a key type, for X509_ALGOR_free(). */
X509_ALGOR *key_file_identifier(const struct provider *provider, const struct raw_type *type);

#endif
