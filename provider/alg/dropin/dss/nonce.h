/* Nonces for ECDSA and DSA, as streams of candidates from which the core takes the first in range.
 *
 * The key is hashed only when the core asks for a candidate, so the core's wipe covers the stack
 * that the hash used. Algorithms are fetched before, since that takes more than
 * FASTEC_CALLBACK_STACK. */
#ifndef PROVIDER_ALG_DROPIN_DSS_NONCE_H
#define PROVIDER_ALG_DROPIN_DSS_NONCE_H

#include <openssl/evp.h>

#include "fastec/source.h"
#include "provider.h"

/* The signer's inputs. Both numbers are big-endian and `len` bytes long. */
struct nonce_key {
    const uint8_t *private_key, *order;
    size_t bits, len; /* of the order */
};

struct nonce {
    struct fastec_source source;

    struct provider *provider;
    const struct nonce_key *key;
    const uint8_t *digest;
    size_t digest_len;
    uint8_t *reduced; /* the digest as RFC 6979 hashes it */
    const EVP_MD *sha512;
    EVP_MD_CTX *hash;
    EVP_MAC_CTX *hmac;
    uint32_t count;                 /* of blocks when hedged, of candidates when deterministic */
    uint8_t seed[EVP_MAX_MD_SIZE];  /* the fresh bytes, or RFC 6979's K */
    uint8_t block[EVP_MAX_MD_SIZE]; /* the latest output, or RFC 6979's V */
    size_t block_len, block_used;
};

/* Each prepares nonce->source, and must be followed by nonce_end() even if it fails. The key and
 * the digest must last until then. */

/* A hash of the key, the digest and fresh randomness: secret as long as the key is, and distinct
 * for distinct digests even if the generator repeats itself. */
bool nonce_start_hedged(struct nonce *nonce, struct provider *provider, const struct nonce_key *key,
                        const uint8_t *digest, size_t digest_len);

/* RFC 6979, section 3.2, with the HMAC of `md`. */
bool nonce_start_rfc6979(struct nonce *nonce, struct provider *provider,
                         const struct nonce_key *key, const uint8_t *digest, size_t digest_len,
                         const EVP_MD *md);

void nonce_end(struct nonce *nonce);

#endif
