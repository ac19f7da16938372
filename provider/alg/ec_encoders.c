/* Every format in which the default provider writes EC keys. */
#include "ec.h"
#include "wrapped_encoder.h"

#define DER_AND_PEM(X, id, structure)                                                              \
    X(id##_der, &ec_type, "output=der,structure=" structure)                                       \
    X(id##_pem, &ec_type, "output=pem,structure=" structure)

/* Where the caller names no structure, the last that fits is used. This is the default provider's
 * order. */
#define FORMATS(X)                                                                                 \
    X(text, &ec_type, "output=text")                                                               \
    DER_AND_PEM(X, specific, "type-specific")                                                      \
    X(blob, &ec_type, "output=blob")                                                               \
    DER_AND_PEM(X, encrypted, "EncryptedPrivateKeyInfo")                                           \
    DER_AND_PEM(X, private, "PrivateKeyInfo")                                                      \
    DER_AND_PEM(X, public, "SubjectPublicKeyInfo")                                                 \
    DER_AND_PEM(X, ec, "ec")                                                                       \
    DER_AND_PEM(X, x9_62, "X9.62")

FORMATS(WRAPPED_ENCODER)

const struct key_encoder ec_encoders[] = {FORMATS(WRAPPED_ENCODER_ENTRY){NULL, NULL}};
