/* The files of X25519 keys (RFC 8410), as the default provider writes them.
 *
 * Ed25519's are left to that provider. Such a key cannot change, so a copy of it never goes stale,
 * and every decoder slows the loading of other keys. */
#include "alg/dropin/forward/decoder.h"
#include "ecx.h"

static bool read_plain(struct wrapped_key *base, const struct der_file *file,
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

static const struct wrapped_files x25519 = {&x25519_type, X25519_OID, read_plain};

DECODER(x25519_public, wrapped, &x25519, PUBLIC_KEY_INFO, structure_does_public)
DECODER(x25519_private, wrapped, &x25519, PRIVATE_KEY_INFO, structure_does_private)

const struct key_codec x25519_decoders[] = {
    {DER_INPUT PUBLIC_STRUCTURE, x25519_public},
    {DER_INPUT PRIVATE_STRUCTURE, x25519_private},
    {NULL, NULL},
};
