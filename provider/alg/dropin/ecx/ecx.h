/* X25519 and Ed25519 keys, which OpenSSL calls ECX: 32 bytes for each half.
 *
 * As in stock, any 32 bytes are a public key, and one that comes with a private key is imported
 * unchecked. The native form has no private half without a public one. */
#ifndef PROVIDER_ALG_DROPIN_ECX_ECX_H
#define PROVIDER_ALG_DROPIN_ECX_ECX_H

#include "alg/dropin/forward/key.h"
#include "algorithm.h"
#include "fastec/curve25519.h"

#define X25519_OID "1.3.101.110"
#define ED25519_OID "1.3.101.112"

enum { ECX_LEN = FASTEC_25519_LEN };

struct ecx_key {
    struct dropin_key base;
    uint8_t public_key[ECX_LEN];
};

extern const struct dropin_type x25519_type, ed25519_type;
extern const struct algorithm x25519_algorithm, ed25519_algorithm;
extern const struct operation x25519_files[], ed25519_files[];
extern const struct operation x25519_operations[], ed25519_operations[];

static inline const struct fastec_curve25519 *ecx_core(const struct provider *provider)
{
    return fastec_curve25519(provider->options.backends);
}

/* Whether the build has the table that all but the exchange needs. */
static inline bool ecx_has_table(const struct provider *provider)
{
    return ecx_core(provider)->sign != NULL;
}

/* key.c */

/* Fills an empty native form, or leaves it empty. Either half may be NULL. */
bool ecx_key_fill(struct ecx_key *key, const uint8_t *private_key, const uint8_t *public_key);

/* The same from the selected halves, if the parameters hold nothing else. */
bool ecx_key_read(struct ecx_key *key, int selection, const OSSL_PARAM params[]);

/* Computes the public half that belongs to the private one. Fails if the build has no table. */
bool ecx_key_public_half(uint8_t out[ECX_LEN], const struct dropin_key *key);

/* The bytes of a parameter that can be a half of a key, or NULL. */
const uint8_t *ecx_half(const OSSL_PARAM *param);

/* SHA-512 for the core. EVP_MD_CTX_free() wipes the context, which starts as NULL. */
struct ecx_hash {
    struct provider *provider;
    EVP_MD_CTX *context;
};

struct fastec_sha512 ecx_sha512(struct ecx_hash *hash);

/* For the key types. */
void ecx_key_adopt(struct dropin_key *key, const struct twin *twin);
OSSL_FUNC_keymgmt_export_fn ecx_key_export;

#endif
