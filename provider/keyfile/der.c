#include "der.h"

#include <openssl/err.h>
#include <string.h>

#include "support/error.h"

enum { HEADER_MAX = 6, LONG_FORM = 0x80, OID_MAX = 64 };

static bool read_exactly(const struct host *host, OSSL_CORE_BIO *in, uint8_t *out, size_t len)
{
    for (size_t got; len > 0; out += got, len -= got)
        if (!host->read(in, out, len, &got) || got == 0)
            return false;
    return true;
}

bool der_read(struct der_file *out, bool *out_of_memory, const struct provider *provider,
              OSSL_CORE_BIO *in)
{
    const struct host *host = &provider->host;
    uint8_t header[HEADER_MAX];

    *out = (struct der_file){0};
    *out_of_memory = false;
    if (!read_exactly(host, in, header, 2) || (*header != DER_SEQUENCE && *header != V_ASN1_OBJECT))
        return false;

    size_t header_len = 2, len = header[1];

    if (len >= LONG_FORM) {
        header_len += len - LONG_FORM;
        if (header_len > HEADER_MAX || !read_exactly(host, in, header + 2, header_len - 2))
            return false;
        len = 0;
        for (size_t i = 2; i < header_len; i++)
            len = len << 8 | header[i];
    }
    out->oversized = len > DER_MAX - header_len;
    if (out->oversized)
        len = DER_MAX - header_len;

    uint8_t *der = allocate(provider, header_len + len);

    *out_of_memory = der == NULL;
    if (der == NULL)
        return false;
    out->whole = (struct span){memcpy(der, header, header_len), (long)(header_len + len)};
    out->contents = (struct span){der + header_len, (long)len};
    return read_exactly(host, in, der + header_len, len);
}

void der_release(struct der_file *file)
{
    OPENSSL_clear_free((void *)file->whole.bytes, (size_t)file->whole.len);
}

bool der_take(struct span *contents, struct span *in, int identifier)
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

bool der_open(struct key_info *out, const struct der_file *file, enum structure structure)
{
    out->rest = file->contents;
    return *file->whole.bytes == DER_SEQUENCE
           && (structure == PUBLIC_KEY_INFO || der_take(&out->version, &out->rest, V_ASN1_INTEGER))
           && der_take(&out->parameters, &out->rest, DER_SEQUENCE)
           && der_take(&out->oid, &out->parameters, V_ASN1_OBJECT);
}

const char *der_take_public_key(struct span *bytes, struct span in)
{
    if (!der_take(bytes, &in, V_ASN1_BIT_STRING) || in.len != 0)
        return "the public key is not exactly one BIT STRING";
    if (bytes->len == 0 || bytes->bytes[0] != 0)
        return "the public key has unused bits";
    bytes->bytes++;
    bytes->len--;
    return NULL;
}

bool der_is_oid(struct span contents, const char *oid)
{
    uint8_t ours[OID_MAX];
    int len = a2d_ASN1_OBJECT(ours, sizeof ours, oid, -1);

    return len > 0 && contents.len == len && memcmp(contents.bytes, ours, (size_t)len) == 0;
}
