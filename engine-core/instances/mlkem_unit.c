/* ML-KEM-768 on one back end. */
#include "base/wipe.h"
#include "instances/units.h"
#include "scheme/mlkem.h"

static bool is_reduced(const uint8_t vector[FASTEC_MLKEM_VECTOR_LEN])
{
    return WIPED(mlkem_is_reduced, vector);
}

static void hash_public(uint8_t out[32], const struct fastec_mlkem_public *key)
{
    struct hash hash = hash_of_public_key(out, key);

    hashes_run(&hash, 1);
}

static void expand_seed(uint8_t rho[32], uint8_t sigma[32], const uint8_t d[32])
{
    WIPED(mlkem_expand_seed, rho, sigma, d);
}

static void generate(struct fastec_mlkem_public *public_key,
                     struct fastec_mlkem_private *private_key, const uint8_t sigma[32])
{
    WIPED(mlkem_generate, public_key, private_key, sigma);
}

static void encapsulate(uint8_t ciphertext[FASTEC_MLKEM_CIPHERTEXT_LEN], uint8_t secret[32],
                        const struct fastec_mlkem_public *key, const uint8_t message[32])
{
    WIPED(mlkem_encapsulate, ciphertext, secret, key, message);
}

static void decapsulate(uint8_t secret[32], const uint8_t ciphertext[FASTEC_MLKEM_CIPHERTEXT_LEN],
                        const struct fastec_mlkem_public *public_key,
                        const struct fastec_mlkem_private *private_key)
{
    WIPED(mlkem_decapsulate, secret, ciphertext, public_key, private_key);
}

const mlkem_unit UNIT_SYMBOL = {
    .kernels = UNIT_KERNELS,
    .is_reduced = is_reduced,
    .hash_public = hash_public,
    .expand_seed = expand_seed,
    .generate = generate,
    .encapsulate = encapsulate,
    .decapsulate = decapsulate,
};
