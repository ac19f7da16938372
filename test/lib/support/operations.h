/* Whole operations through EVP. Each frees what it made, and returns false if anything failed. */
#ifndef SUPPORT_OPERATIONS_H
#define SUPPORT_OPERATIONS_H

#include "keys.h"

struct bytes {
    size_t len;
    uint8_t data[2560];
};

bool bytes_equal(const struct bytes *a, const struct bytes *b);

enum nonce_type { HEDGED, DETERMINISTIC };

/* These take a message, and hash it with SHA-256 unless a digest is named. Ed25519 has one
 * way to sign, whatever is asked. */
bool op_sign(struct bytes *signature, OSSL_LIB_CTX *libctx, EVP_PKEY *key, const void *message,
             size_t len, enum nonce_type nonce_type);
bool op_sign_with(const char *digest, struct bytes *signature, OSSL_LIB_CTX *libctx, EVP_PKEY *key,
                  const void *message, size_t len, enum nonce_type nonce_type);
bool op_verify(const struct bytes *signature, OSSL_LIB_CTX *libctx, EVP_PKEY *key,
               const void *message, size_t len);

/* Signs until a DSA key's domain has earned its table. */
void op_earn_table(OSSL_LIB_CTX *libctx, EVP_PKEY *key);

bool op_derive(struct bytes *secret, OSSL_LIB_CTX *libctx, EVP_PKEY *key, EVP_PKEY *peer);
bool op_encapsulate(struct bytes *ciphertext, struct bytes *secret, OSSL_LIB_CTX *libctx,
                    EVP_PKEY *key);
bool op_decapsulate(struct bytes *secret, OSSL_LIB_CTX *libctx, EVP_PKEY *key,
                    const struct bytes *ciphertext);

/* Both steps of TLS13-KDF on a secret as long as the digest, which is "SHA256" or "SHA384". */
bool op_schedule(struct bytes *out, OSSL_LIB_CTX *libctx, const char *digest,
                 const uint8_t *secret);

/* An octet string of the key's. */
bool op_get(struct bytes *value, const EVP_PKEY *key, const char *name);

/* PKCS#8 or SubjectPublicKeyInfo, by the selection, as "DER", "PEM" or "TEXT". It is encrypted if
 * there is a passphrase. */
bool op_encode(struct bytes *file, const EVP_PKEY *key, int selection, const char *form,
               const char *passphrase);

/* From DER. NULL on failure. */
EVP_PKEY *op_decode(OSSL_LIB_CTX *libctx, const struct bytes *file);

#endif
