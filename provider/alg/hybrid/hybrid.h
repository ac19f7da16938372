/* TLS groups that pair ML-KEM-768 with an exchange on a curve. In keys, ciphertexts and secrets,
 * ML-KEM's part comes first.
 *
 * Nothing is forwarded, since the default provider has no such group before OpenSSL 3.5. Results
 * and errors are those of its X25519MLKEM768. */
#ifndef PROVIDER_ALG_HYBRID_HYBRID_H
#define PROVIDER_ALG_HYBRID_HYBRID_H

#include "algorithm.h"
#include "fastec/exchange.h"
#include "fastec/mlkem.h"

enum { HYBRID_CURVE_LEN = 32 }; /* of each half of a curve's key, and of its secret */

struct hybrid_public {
    struct fastec_mlkem_public mlkem;
    uint8_t curve[HYBRID_CURVE_LEN];
};

/* A private key as it is imported and exported. All but `curve` is FIPS 203's decapsulation key. */
struct hybrid_private {
    uint8_t s[FASTEC_MLKEM_VECTOR_LEN];
    struct fastec_mlkem_public public_key;
    uint8_t public_hash[FASTEC_MLKEM_SEED_LEN], z[FASTEC_MLKEM_SEED_LEN];
    uint8_t curve[HYBRID_CURVE_LEN];
};

struct hybrid_ciphertext {
    uint8_t mlkem[FASTEC_MLKEM_CIPHERTEXT_LEN], curve[HYBRID_CURVE_LEN];
};

struct hybrid_secret {
    uint8_t mlkem[FASTEC_MLKEM_SEED_LEN], curve[HYBRID_CURVE_LEN];
};

/* Only the drop-in, X25519MLKEM768, imports and exports private keys. GLS254MLKEM768 also refuses
 * `ikme` and a wrong group name, which the drop-in ignores as stock does. */
struct hybrid_type {
    struct algorithm algorithm;
    const struct fastec_exchange *(*curve)(fastec_backends allowed);
};

/* A key is empty or valid. It never changes once filled, so no copy of it can go stale. */
struct hybrid_key {
    const struct hybrid_type *type; /* first in every kind of key, to detect other key types */
    struct provider *provider;
    const struct fastec_mlkem *mlkem;
    const struct fastec_exchange *curve;
    atomic_int references;

    bool has_public;
    struct hybrid_public public_key;
    struct fastec_point point;

    /* Both are NULL, or neither. */
    struct fastec_mlkem_private *mlkem_private;
    uint8_t *curve_private;
};

extern const struct hybrid_type hybrid_gls254, hybrid_x25519;

/* key.c. Each function raises its own errors. */

struct hybrid_key *hybrid_key_new(struct provider *provider, const struct hybrid_type *type);
struct hybrid_key *hybrid_key_copy(const struct hybrid_key *key, int selection);
void hybrid_key_free(struct hybrid_key *key);

/* Each fills an empty key, or leaves it empty. */
bool hybrid_key_generate(struct hybrid_key *key);
bool hybrid_key_set_public(struct hybrid_key *key, const struct hybrid_public *in);
bool hybrid_key_set_private(struct hybrid_key *key, const struct hybrid_private *in);

/* These take a key that has the half which they need. */
void hybrid_key_get_private(const struct hybrid_key *key, struct hybrid_private *out);
bool hybrid_encapsulate(const struct hybrid_key *key, struct hybrid_ciphertext *ciphertext,
                        struct hybrid_secret *secret);
bool hybrid_decapsulate(const struct hybrid_key *key, struct hybrid_secret *secret,
                        const struct hybrid_ciphertext *ciphertext);

static inline const char *hybrid_key_name(const struct hybrid_key *key)
{
    return key->type->algorithm.name;
}

/* kem.c. The default provider cannot copy a context, so the drop-in does not either. */
extern const OSSL_DISPATCH hybrid_own_kem[], hybrid_dropin_kem[];

#endif
