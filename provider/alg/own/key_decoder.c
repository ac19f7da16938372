/* Reads raw keys from PKCS#8 and SubjectPublicKeyInfo.
 *
 * Every key that a process loads may pass through here. Input without our OID is left to the other
 * decoders: that counts as success, and leaves no error. Input with our OID is a key or an error.
 */
#include <openssl/core_names.h>
#include <openssl/core_object.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/x509.h>
#include <string.h>

#include "error.h"
#include "key_file.h"

/* Our keys take under 140 bytes. The rest is room for PKCS#8 attributes. */
enum { DER_MAX = 4096, OID_MAX = 64 };

struct decoder {
    struct provider *provider;
    const struct raw_type *type;
    int selection;
};

struct span {
    const uint8_t *bytes;
    long len;
};

static bool read_exactly(const struct host *host, OSSL_CORE_BIO *in, uint8_t *out, size_t len)
{
    for (size_t got; len > 0; out += got, len -= got)
        if (!host->read(in, out, len, &got) || got == 0)
            return false;
    return true;
}

/* One SEQUENCE: all of it, or as much as fits. */
struct sequence {
    struct span whole, contents;
    bool oversized;
};

/* Reads nothing after the SEQUENCE. */
static bool read_sequence(struct sequence *out, const struct host *host, OSSL_CORE_BIO *in,
                          uint8_t der[DER_MAX])
{
    if (!read_exactly(host, in, der, 2) || der[0] != (V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED))
        return false;

    size_t header = 2, len = der[1];

    if (len >= 0x80) {
        header += len - 0x80;
        if (header > 6 || !read_exactly(host, in, der + 2, header - 2))
            return false;
        len = 0;
        for (size_t i = 2; i < header; i++)
            len = len << 8 | der[i];
    }
    out->oversized = len > DER_MAX - header;
    if (out->oversized)
        len = DER_MAX - header;
    out->whole = (struct span){der, (long)(header + len)};
    out->contents = (struct span){der + header, (long)len};
    return read_exactly(host, in, der + header, len);
}

/* Takes the next element from `in` if it has this identifier octet and a definite length. */
static bool take(struct span *contents, struct span *in, int identifier)
{
    const uint8_t *cursor = in->bytes;
    int tag, class;

    if (in->len == 0 || *cursor != identifier)
        return false;
    ERR_set_mark();

    int flags = ASN1_get_object(&cursor, &contents->len, &tag, &class, in->len);

    ERR_pop_to_mark();
    if (flags & ~V_ASN1_CONSTRUCTED)
        return false;
    contents->bytes = cursor;
    in->len -= cursor + contents->len - in->bytes;
    in->bytes = cursor + contents->len;
    return true;
}

/* Opens either structure up to its OID. `parameters` gets the rest of the AlgorithmIdentifier, and
 * `rest` what follows that. */
static bool open_structure(struct span *oid, struct span *parameters, struct span *rest,
                           struct span contents, bool versioned)
{
    struct span version;

    *rest = contents;
    return (!versioned || take(&version, rest, V_ASN1_INTEGER))
           && take(parameters, rest, V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED)
           && take(oid, parameters, V_ASN1_OBJECT);
}

static bool is_oid_of(const struct raw_type *type, struct span oid)
{
    uint8_t ours[OID_MAX];
    int len = a2d_ASN1_OBJECT(ours, sizeof ours, type->algorithm.oid, -1);

    return len > 0 && oid.len == len && memcmp(oid.bytes, ours, (size_t)len) == 0;
}

static bool malformed(const struct raw_key *key, const char *fault)
{
    return RAISE(key->provider, ERROR_KEY_FILE, "%s key: %s", raw_key_name(key), fault);
}

/* libcrypto parses the envelope, so that versions and attributes fare as they do for its own keys.
 */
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
        ok = take(&bytes, &wrapped, V_ASN1_OCTET_STRING) && wrapped.len == 0
                 ? raw_key_set_private(key, bytes.bytes, (size_t)bytes.len, NULL, 0)
                 : malformed(key, "the private key is not exactly one OCTET STRING");
    }
    PKCS8_PRIV_KEY_INFO_free(info);
    return ok;
}

/* d2i_X509_PUBKEY() would call the decoders, and so come back here. */
static bool parse_public(struct raw_key *key, struct span rest)
{
    struct span bits;

    if (!take(&bits, &rest, V_ASN1_BIT_STRING) || rest.len != 0)
        return malformed(key, "the public key is not exactly one BIT STRING");
    if (bits.len == 0 || bits.bytes[0] != 0)
        return malformed(key, "the public key has unused bits");
    return raw_key_set_public(key, bits.bytes + 1, (size_t)bits.len - 1);
}

static int hand_over(struct raw_key *key, OSSL_CALLBACK *callback, void *arg)
{
    int object_type = OSSL_OBJECT_PKEY;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &object_type),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, (char *)raw_key_name(key), 0),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof(struct raw_key *)),
        OSSL_PARAM_END,
    };

    return callback(params, arg);
}

static int decode(struct decoder *decoder, OSSL_CORE_BIO *in, bool private, OSSL_CALLBACK *callback,
                  void *arg)
{
    uint8_t buffer[DER_MAX];
    struct sequence der;
    struct span oid, parameters, rest;
    int ok = 1;

    if (read_sequence(&der, &decoder->provider->host, in, buffer)
        && open_structure(&oid, &parameters, &rest, der.contents, private)
        && is_oid_of(decoder->type, oid)) {
        struct raw_key *key = raw_key_new(decoder->provider, decoder->type);

        ok = key != NULL
             && (!der.oversized
                 || RAISE(key->provider, ERROR_KEY_FILE, "%s key: more than %d bytes",
                          raw_key_name(key), DER_MAX))
             && (parameters.len == 0 || malformed(key, "the algorithm takes no parameters"))
             && (private ? parse_private(key, der.whole) : parse_public(key, rest))
             && hand_over(key, callback, arg);
        raw_key_free(key);
    }
    OPENSSL_cleanse(buffer, sizeof buffer);
    return ok;
}

int key_decode_private(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *data_cb,
                       void *data_cbarg, OSSL_PASSPHRASE_CALLBACK *pw_cb, void *pw_cbarg)
{
    struct decoder *decoder = ctx;

    (void)pw_cb;
    (void)pw_cbarg;
    decoder->selection = selection;
    return decode(decoder, in, true, data_cb, data_cbarg);
}

int key_decode_public(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *data_cb,
                      void *data_cbarg, OSSL_PASSPHRASE_CALLBACK *pw_cb, void *pw_cbarg)
{
    struct decoder *decoder = ctx;

    (void)pw_cb;
    (void)pw_cbarg;
    decoder->selection = selection;
    return decode(decoder, in, false, data_cb, data_cbarg);
}

static struct raw_key *referent(const void *reference, size_t size)
{
    return size == sizeof(struct raw_key *) ? *(struct raw_key *const *)reference : NULL;
}

void *key_decoder_load(const void *reference, size_t reference_sz)
{
    struct raw_key *key = NULL;

    raw_key_hold(&key, referent(reference, reference_sz));
    return key;
}

int key_decoder_export(void *ctx, const void *objref, size_t objref_sz, OSSL_CALLBACK *export_cb,
                       void *export_cbarg)
{
    const struct decoder *decoder = ctx;
    const struct raw_key *key = referent(objref, objref_sz);
    int selection = decoder->selection != 0 ? decoder->selection : OSSL_KEYMGMT_SELECT_ALL;

    return key != NULL && raw_key_export(key, selection, export_cb, export_cbarg);
}

void *key_decoder_new(struct provider *provider, const struct raw_type *type)
{
    struct decoder *decoder = allocate(provider, sizeof *decoder);

    if (decoder != NULL)
        *decoder = (struct decoder){provider, type, 0};
    return decoder;
}

void key_decoder_free(void *ctx)
{
    OPENSSL_free(ctx);
}
