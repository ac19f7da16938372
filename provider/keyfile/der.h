/* Reading the envelopes of key files, far enough to tell whose they are. Nothing here leaves an
 * error: every key that a process loads may pass through, and most are another decoder's. */
#ifndef PROVIDER_KEYFILE_DER_H
#define PROVIDER_KEYFILE_DER_H

#include <openssl/asn1.h>
#include <stdint.h>

#include "structure.h"

/* Our keys take under 300 bytes. The rest is room for PKCS#8 attributes. */
enum { DER_MAX = 4096, DER_SEQUENCE = V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED };

struct span {
    const uint8_t *bytes;
    long len;
};

/* One element of a file: all of it, or the first DER_MAX bytes. */
struct der_file {
    struct span whole, contents;
    bool oversized;
};

/* Reads nothing after the element. Whether or not it succeeds, der_release() must follow. If it
 * fails for lack of memory, it sets *out_of_memory. */
bool der_read(struct der_file *out, bool *out_of_memory, const struct provider *provider,
              OSSL_CORE_BIO *in);

/* Wipes what was read. */
void der_release(struct der_file *file);

/* Takes the next element from `in` if it has this identifier octet and a definite length. */
bool der_take(struct span *contents, struct span *in, int identifier);

/* A PrivateKeyInfo or a SubjectPublicKeyInfo, opened up to its OID. */
struct key_info {
    struct span version, oid;
    struct span parameters; /* the rest of the AlgorithmIdentifier */
    struct span rest;       /* what follows that */
};

bool der_open(struct key_info *out, const struct der_file *file, enum structure structure);

/* Takes a BIT STRING of whole bytes that is all of `in`. Returns NULL, or what is wrong. */
const char *der_take_public_key(struct span *bytes, struct span in);

/* Whether these are the contents of the OID with this dotted text. */
bool der_is_oid(struct span contents, const char *oid);

#endif
