/* X25519 and Ed25519 keys, which OpenSSL calls ECX: 32 bytes for each half.
 *
 * As in the default provider, any 32 bytes are a public key, and one that comes with a private key
 * is taken on trust. The shortcuts here handle the usual calls that succeed, and leave the rest,
 * with their errors, to that provider. */
#ifndef PROVIDER_ALG_DROPIN_ECX_ECX_H
#define PROVIDER_ALG_DROPIN_ECX_ECX_H

#include "alg/dropin/forward/key.h"
#include "alg/options.h"
#include "algorithm.h"
#include "fastec/curve25519.h"

#define X25519_OID "1.3.101.110"
#define ED25519_OID "1.3.101.112"

enum { ECX_LEN = FASTEC_25519_LEN };

struct ecx_key {
    struct wrapped_key base;
    bool has_public; /* there is no private half without it */
    uint8_t public_key[ECX_LEN];
};

extern const struct wrapped_type x25519_type, ed25519_type;
extern const struct algorithm x25519_algorithm, ed25519_algorithm;
extern const struct key_codec x25519_decoders[];
extern const struct operation ed25519_composites[];
extern const OSSL_DISPATCH x25519_exchange_functions[], x25519_kem_functions[], ed25519_functions[];

/* ecx_key.c */

/* The core, if the options let us take this type over. */
const struct fastec_curve25519 *ecx_core(const struct provider *provider,
                                         const struct wrapped_type *type);

/* The same, if it also has the table that all but the exchange needs. */
const struct fastec_curve25519 *ecx_core_with_table(const struct provider *provider,
                                                    const struct wrapped_type *type);

/* Whether the native form tells which halves the key has. It may have neither. */
static inline bool ecx_key_is_known(const struct ecx_key *key)
{
    return key != NULL && (key->has_public || !key->base.adopted);
}

/* Fills an empty native form, or leaves it empty. Either half may be NULL. */
bool ecx_key_fill(struct ecx_key *key, const uint8_t *private_key, const uint8_t *public_key);

/* The same from the selected halves, if the parameters hold nothing else. */
bool ecx_key_read(struct ecx_key *key, int selection, const OSSL_PARAM params[]);

/* Computes the public half from the private one, by ecx_core_with_table(). */
bool ecx_key_complete(struct ecx_key *key);

/* The bytes of a parameter that can be a half of a key, or NULL. */
const uint8_t *ecx_half(const OSSL_PARAM *param);

/* SHA-512 for the core. EVP_MD_CTX_free() wipes the context, which starts as NULL. */
struct ecx_hash {
    struct provider *provider;
    EVP_MD_CTX *context;
};

struct fastec_sha512 ecx_sha512(struct ecx_hash *hash);

/* ecx_generate.c */

void *ecx_gen_init(struct provider *provider, const struct wrapped_type *type, int selection,
                   const OSSL_PARAM params[]);

OSSL_FUNC_keymgmt_gen_set_params_fn ecx_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn ecx_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ecx_gen_cleanup;

#endif
