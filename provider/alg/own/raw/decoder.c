/* Reads raw keys from PKCS#8 and SubjectPublicKeyInfo.
 *
 * Input without our OID is left to the other decoders: that counts as success, and leaves no error.
 * Input with our OID is a key or an error. */
#include <openssl/x509.h>

#include "key_file.h"
#include "keyfile/der.h"
#include "support/error.h"

static bool malformed(const struct raw_key *key, const char *fault)
{
    return RAISE(key->provider, ERROR_KEY_FILE, "%s key: %s", raw_key_name(key), fault);
}

/* libcrypto parses the envelope, so versions and attributes are treated as for its own keys. */
static bool parse_private(struct raw_key *key, struct span der)
{
    PKCS8_PRIV_KEY_INFO *info = d2i_PKCS8_PRIV_KEY_INFO(NULL, &der.bytes, der.len);
    struct span wrapped = {NULL, 0}, bytes;
    int len;
    bool ok;

    if (info == NULL || !PKCS8_pkey_get0(NULL, &wrapped.bytes, &len, NULL, info)) {
        ok = malformed(key, "not a PrivateKeyInfo");
    } else {
        wrapped.len = len;
        ok = der_take(&bytes, &wrapped, V_ASN1_OCTET_STRING) && wrapped.len == 0
                 ? raw_key_set_private(key, bytes.bytes, (size_t)bytes.len, NULL, 0)
                 : malformed(key, "the private key is not exactly one OCTET STRING");
    }
    PKCS8_PRIV_KEY_INFO_free(info);
    return ok;
}

/* d2i_X509_PUBKEY() would call the decoders, and so come back here. */
static bool parse_public(struct raw_key *key, struct span rest)
{
    struct span bytes;
    const char *fault = der_take_public_key(&bytes, rest);

    return fault != NULL ? malformed(key, fault)
                         : raw_key_set_public(key, bytes.bytes, (size_t)bytes.len);
}

static bool parse(struct raw_key *key, const struct der_file *file, const struct key_info *info,
                  enum structure structure)
{
    if (file->oversized)
        return RAISE(key->provider, ERROR_KEY_FILE, "%s key: more than %d bytes", raw_key_name(key),
                     DER_MAX);
    if (info->parameters.len != 0)
        return malformed(key, "the algorithm takes no parameters");
    return structure == PRIVATE_KEY_INFO ? parse_private(key, file->whole)
                                         : parse_public(key, info->rest);
}

int raw_decode(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *data_cb,
               void *data_cbarg, OSSL_PASSPHRASE_CALLBACK *pw_cb, void *pw_cbarg)
{
    struct decoder *decoder = ctx;
    const struct raw_type *type = decoder->type;
    struct der_file file;
    struct key_info info;
    bool failed;

    (void)pw_cb;
    (void)pw_cbarg;
    decoder->selection = selection;
    if (der_read(&file, &failed, decoder->provider, in)
        && der_open(&info, &file, decoder->structure) && der_is_oid(info.oid, type->algorithm.oid)
        && decoder_is_wanted(decoder, type->algorithm.name)) {
        struct raw_key *key = raw_key_new(decoder->provider, type);

        failed = key == NULL || !parse(key, &file, &info, decoder->structure)
                 || !decoder_hand_over(key, raw_key_name(key), data_cb, data_cbarg);
        raw_key_free(key);
    }
    der_release(&file);
    return !failed;
}

void *raw_load(const void *reference, size_t reference_sz)
{
    struct raw_key *key = NULL;

    raw_key_hold(&key, decoder_referent(reference, reference_sz));
    return key;
}

int raw_decoder_export(void *ctx, const void *objref, size_t objref_sz, OSSL_CALLBACK *export_cb,
                       void *export_cbarg)
{
    const struct raw_key *key = decoder_referent(objref, objref_sz);

    return key != NULL && raw_key_export(key, decoder_selection(ctx), export_cb, export_cbarg);
}
