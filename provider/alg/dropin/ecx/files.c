/* X25519 and Ed25519 key files (RFC 8410). We read them as stock writes them. */
#include "alg/dropin/forward/decoder.h"
#include "alg/dropin/forward/encoder.h"
#include "ecx.h"

static bool read_native(struct dropin_key *base, const struct der_file *file,
                        const struct key_info *info, enum structure structure, int selection)
{
    struct ecx_key *key = (struct ecx_key *)base;
    struct span rest = info->rest, outer, half;

    (void)file;
    (void)selection;
    if (info->parameters.len != 0)
        return false;
    if (structure == PUBLIC_KEY_INFO)
        return der_take_public_key(&half, rest) == NULL && half.len == ECX_LEN
               && ecx_key_fill(key, NULL, half.bytes);
    return info->version.len == 1 && *info->version.bytes == 0
           && der_take(&outer, &rest, V_ASN1_OCTET_STRING) && rest.len == 0
           && der_take(&half, &outer, V_ASN1_OCTET_STRING) && outer.len == 0 && half.len == ECX_LEN
           && ecx_key_fill(key, half.bytes, NULL);
}

static const struct dropin_files x25519 = {&x25519_type, X25519_OID, STOCK_DECODERS("X25519"),
                                           read_native};
static const struct dropin_files ed25519 = {&ed25519_type, ED25519_OID, STOCK_DECODERS("ED25519"),
                                            read_native};

DECODER(x25519_public, dropin, &x25519, PUBLIC_KEY_INFO, structure_does_public)
DECODER(x25519_private, dropin, &x25519, PRIVATE_KEY_INFO, structure_does_private)
DECODER(ed25519_public, dropin, &ed25519, PUBLIC_KEY_INFO, structure_does_public)
DECODER(ed25519_private, dropin, &ed25519, PRIVATE_KEY_INFO, structure_does_private)

/* Each encoder slows the writing of other keys. So where libcrypto can safely copy these keys to
 * stock's encoders, we offer only the text encoder, which printing parameters alone needs. */
#define FORMATS(X, id, key_type)                                                                   \
    X(id##_text, key_type, "output=text", 0)                                                       \
    KEY_INFO_FORMATS(X, id, key_type, REUSES_FREED_ENCODER_KEY)

FORMATS(DROPIN_ENCODER, x25519, "X25519")
FORMATS(DROPIN_ENCODER, ed25519, "ED25519")

const struct operation x25519_files[] = {
    DECODER_ENTRY(x25519_public, PUBLIC_STRUCTURE, 0),
    DECODER_ENTRY(x25519_private, PRIVATE_STRUCTURE, 0),
    FORMATS(DROPIN_ENCODER_ENTRY, x25519, "X25519"){0},
};

const struct operation ed25519_files[] = {
    DECODER_ENTRY(ed25519_public, PUBLIC_STRUCTURE, COMPARES_WHOLE_KEYS),
    DECODER_ENTRY(ed25519_private, PRIVATE_STRUCTURE, 0),
    FORMATS(DROPIN_ENCODER_ENTRY, ed25519, "ED25519"){0},
};
