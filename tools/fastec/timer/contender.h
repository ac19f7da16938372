/* An algorithm in a library context, and the EVP calls that an application makes with it.
 *
 * A call fails unless the expected provider serves it. Any other cause of failure is left on
 * OpenSSL's error queue. */
#ifndef TIMER_CONTENDER_H
#define TIMER_CONTENDER_H

#include <openssl/types.h>
#include <stdbool.h>
#include <stddef.h>

enum { MESSAGE_LEN = 64, BYTES_MAX = 1280 };

struct bytes {
    size_t len;
    unsigned char data[BYTES_MAX];
};

struct contender {
    OSSL_LIB_CTX *libctx;
    const char *provider; /* the name of the one that must do the work */
    const char *key_type;
    const char *group; /* an EC key's curve, or a DSA key's file of parameters; otherwise NULL */
    double ns;         /* for timer_run() to fill in */
};

/* A new key. DSA takes its domain from `sibling` if there is one. */
EVP_PKEY *contender_generate(const struct contender *contender, EVP_PKEY *sibling);

/* Encode and decode a public key as TLS does. The new key takes `sibling`'s parameters. */
bool contender_export(struct bytes *share, EVP_PKEY *key);
EVP_PKEY *contender_import(const struct bytes *share, const EVP_PKEY *sibling);

/* A context that is ready for contender_derive(). */
EVP_PKEY_CTX *contender_pair(const struct contender *contender, EVP_PKEY *key, EVP_PKEY *peer);
bool contender_derive(struct bytes *secret, EVP_PKEY_CTX *pair);

bool contender_encapsulate(const struct contender *contender, struct bytes *ciphertext,
                           struct bytes *secret, EVP_PKEY *peer);
bool contender_decapsulate(const struct contender *contender, struct bytes *secret,
                           const struct bytes *ciphertext, EVP_PKEY *key);

/* The message is MESSAGE_LEN bytes that hold `number`. ECDSA and DSA hash it with SHA-256. */
bool contender_sign(const struct contender *contender, struct bytes *signature, EVP_PKEY *key,
                    size_t number);
bool contender_verify(const struct contender *contender, const struct bytes *signature,
                      EVP_PKEY *key, size_t number);

#endif
