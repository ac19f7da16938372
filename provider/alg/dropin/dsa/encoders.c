/* Every format in which the default provider writes DSA keys, in its order. */
#include "alg/dropin/forward/encoder.h"
#include "dsa.h"

#define FORMATS(X)                                                                                 \
    X(text, &dsa_type, "output=text")                                                              \
    DER_AND_PEM(X, specific, &dsa_type, "type-specific")                                           \
    X(msblob, &dsa_type, "output=msblob")                                                          \
    X(pvk, &dsa_type, "output=pvk")                                                                \
    DER_AND_PEM(X, encrypted, &dsa_type, "EncryptedPrivateKeyInfo")                                \
    DER_AND_PEM(X, private, &dsa_type, "PrivateKeyInfo")                                           \
    DER_AND_PEM(X, public, &dsa_type, "SubjectPublicKeyInfo")                                      \
    DER_AND_PEM(X, dsa, &dsa_type, "dsa")

FORMATS(WRAPPED_ENCODER)

const struct key_codec dsa_encoders[] = {FORMATS(WRAPPED_ENCODER_ENTRY){NULL, NULL}};
