/* DSA key files. Stock reads and writes them all, and a key from PKCS#8 becomes ours. */
#include "alg/dropin/forward/decoder.h"
#include "alg/dropin/forward/encoder.h"
#include "dsa.h"

static const struct dropin_files files = {&dsa_type, DSA_OID, STOCK_DECODERS("DSA"), NULL};

DECODER(public, dropin, &files, PUBLIC_KEY_INFO, structure_does_public)
DECODER(private, dropin, &files, PRIVATE_KEY_INFO, structure_does_private)

#define FORMATS(X)                                                                                 \
    X(text, "DSA", "output=text", 0)                                                               \
    DER_AND_PEM(X, specific, "DSA", "type-specific", 0)                                            \
    X(msblob, "DSA", "output=msblob", 0)                                                           \
    X(pvk, "DSA", "output=pvk", 0)                                                                 \
    KEY_INFO_FORMATS(X, info, "DSA", 0)                                                            \
    DER_AND_PEM(X, dsa, "DSA", "dsa", 0)

FORMATS(DROPIN_ENCODER)

const struct operation dsa_files[] = {
    DECODER_ENTRY(public, PUBLIC_STRUCTURE, COMPARES_WHOLE_KEYS),
    DECODER_ENTRY(private, PRIVATE_STRUCTURE, 0),
    FORMATS(DROPIN_ENCODER_ENTRY){0},
};
