/* The core's side of peers.h for ML-KEM-768. Randomness comes from OpenSSL's generator. */
#include <openssl/rand.h>
#include <string.h>

#include "fastec/mlkem.h"
#include "peers.h"
#include "support.h"

enum { SEED_LEN = FASTEC_MLKEM_SEED_LEN };

struct party {
    struct fastec_mlkem_public public_key;
    struct fastec_mlkem_private private_key;
    uint8_t ciphertext[FASTEC_MLKEM_CIPHERTEXT_LEN], secret[SEED_LEN];
};

struct group {
    const struct fastec_mlkem *core;
    struct party parties[TASK_INPUTS];
};

static bool keygen(void *state, size_t input)
{
    struct group *group = state;
    struct party *own = &group->parties[input];
    uint8_t d_and_z[2 * SEED_LEN], sigma[SEED_LEN];

    if (RAND_priv_bytes(d_and_z, sizeof d_and_z) != 1)
        return false;
    group->core->expand_seed(own->public_key.rho, sigma, d_and_z);
    group->core->generate(&own->public_key, &own->private_key, sigma);
    memcpy(own->private_key.z, d_and_z + SEED_LEN, SEED_LEN);
    return true;
}

static bool encapsulate(void *state, size_t input)
{
    struct group *group = state;
    struct party *peer = &group->parties[input];
    uint8_t message[SEED_LEN];

    if (!group->core->is_reduced(peer->public_key.t) || RAND_priv_bytes(message, SEED_LEN) != 1)
        return false;
    group->core->encapsulate(peer->ciphertext, peer->secret, &peer->public_key, message);
    return true;
}

static bool decapsulate(void *state, size_t input)
{
    const struct group *group = state;
    const struct party *own = &group->parties[input];
    uint8_t secret[SEED_LEN];

    group->core->decapsulate(secret, own->ciphertext, &own->public_key, &own->private_key);
    return memcmp(secret, own->secret, SEED_LEN) == 0;
}

struct task core_mlkem_task(const char *algorithm, const char *operation)
{
    static const struct peer_operation operations[] = {
        {"keygen", keygen}, {"encapsulate", encapsulate}, {"decapsulate", decapsulate}, {0}};
    struct group *group = allocate(sizeof *group);

    group->core = fastec_mlkem768(peer_backends(algorithm));
    for (size_t i = 0; i < TASK_INPUTS; i++)
        require(keygen(group, i) && encapsulate(group, i), "no key");
    return peer_task(operations, operation, group);
}
