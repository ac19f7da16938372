/* ML-KEM-768 of FIPS 203, with its randomness as arguments.
 *
 * A private key is the parts of FIPS 203's decapsulation key that are secret. The other two are the
 * public key, which each operation takes beside it, and that key's hash, which decapsulation
 * computes beside the matrix at little cost.
 *
 * Every operation on a secret is constant-time in all but the public key, and wipes the stack that
 * it used. All allocate nothing, and may run in any number of threads. */
#ifndef FASTEC_MLKEM_H
#define FASTEC_MLKEM_H

#include <stdbool.h>
#include <stdint.h>

#include "fastec/backend.h"

enum {
    FASTEC_MLKEM_SEED_LEN = 32, /* of every seed, hash, message and shared secret */
    FASTEC_MLKEM_VECTOR_LEN = 1152,
    FASTEC_MLKEM_CIPHERTEXT_LEN = 1088,
};

/* Byte for byte the encapsulation key. */
struct fastec_mlkem_public {
    uint8_t t[FASTEC_MLKEM_VECTOR_LEN], rho[FASTEC_MLKEM_SEED_LEN];
};

struct fastec_mlkem_private {
    uint8_t s[FASTEC_MLKEM_VECTOR_LEN], z[FASTEC_MLKEM_SEED_LEN];
};

struct fastec_mlkem {
    const char *kernels; /* the name of this build's back end */

    /* The modulus check, for the t or the s of an outside key: is each coefficient below q? */
    bool (*is_reduced)(const uint8_t vector[FASTEC_MLKEM_VECTOR_LEN]);

    /* H(ek), which a decapsulation key holds. */
    void (*hash_public)(uint8_t out[32], const struct fastec_mlkem_public *key);

    /* Key generation, in two steps so that a test can vary the secret under one matrix. The first
     * turns the random d into the public rho and the secret sigma. The second takes rho from the
     * public key, and writes t and s. The caller draws z. */
    void (*expand_seed)(uint8_t rho[32], uint8_t sigma[32], const uint8_t d[32]);
    void (*generate)(struct fastec_mlkem_public *public_key,
                     struct fastec_mlkem_private *private_key, const uint8_t sigma[32]);

    /* The key must have passed is_reduced(). `message` is fresh randomness. */
    void (*encapsulate)(uint8_t ciphertext[FASTEC_MLKEM_CIPHERTEXT_LEN], uint8_t secret[32],
                        const struct fastec_mlkem_public *key, const uint8_t message[32]);

    /* A wrong ciphertext gives a pseudorandom secret, in the same time. */
    void (*decapsulate)(uint8_t secret[32], const uint8_t ciphertext[FASTEC_MLKEM_CIPHERTEXT_LEN],
                        const struct fastec_mlkem_public *public_key,
                        const struct fastec_mlkem_private *private_key);
};

const struct fastec_mlkem *fastec_mlkem768(fastec_backends allowed);

#endif
