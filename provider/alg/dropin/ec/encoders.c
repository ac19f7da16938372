/* Every format in which the default provider writes EC keys. */
#include "alg/dropin/forward/encoder.h"
#include "ec.h"

/* Where the caller names no structure, the last that fits is used. This is the default provider's
 * order. */
#define FORMATS(X)                                                                                 \
    X(text, &ec_type, "output=text")                                                               \
    DER_AND_PEM(X, specific, &ec_type, "type-specific")                                            \
    X(blob, &ec_type, "output=blob")                                                               \
    DER_AND_PEM(X, encrypted, &ec_type, "EncryptedPrivateKeyInfo")                                 \
    DER_AND_PEM(X, private, &ec_type, "PrivateKeyInfo")                                            \
    DER_AND_PEM(X, public, &ec_type, "SubjectPublicKeyInfo")                                       \
    DER_AND_PEM(X, ec, &ec_type, "ec")                                                             \
    DER_AND_PEM(X, x9_62, &ec_type, "X9.62")

FORMATS(WRAPPED_ENCODER)

const struct key_codec ec_encoders[] = {FORMATS(WRAPPED_ENCODER_ENTRY){NULL, NULL}};
