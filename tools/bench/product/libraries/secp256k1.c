/* libsecp256k1's side of peers.h. Its nonces are those of RFC 6979. */
#include <secp256k1.h>
#include <string.h>

#include "digest.h"
#include "peers.h"

struct signer {
    uint8_t private_key[32], message[PEER_MESSAGE_LEN];
    secp256k1_pubkey public_key;
    secp256k1_ecdsa_signature signature;
};

struct signers {
    secp256k1_context *context;
    EVP_MD_CTX *hash;
    struct signer each[TASK_INPUTS];
};

static bool sign(void *state, size_t input)
{
    struct signers *all = state;
    struct signer *signer = &all->each[input];
    uint8_t digest[32];

    return digest_compute(all->hash, digest, signer->message, sizeof signer->message)
           && secp256k1_ecdsa_sign(all->context, &signer->signature, digest, signer->private_key,
                                   NULL, NULL);
}

static bool verify(void *state, size_t input)
{
    const struct signers *all = state;
    const struct signer *signer = &all->each[input];
    uint8_t digest[32];

    return digest_compute(all->hash, digest, signer->message, sizeof signer->message)
           && secp256k1_ecdsa_verify(all->context, &signer->signature, digest, &signer->public_key);
}

struct task secp256k1_task(const char *algorithm, const char *operation)
{
    const bool signs = strcmp(operation, "sign") == 0;

    if (strcmp(algorithm, "secp256k1") != 0 || (!signs && strcmp(operation, "verify") != 0))
        return (struct task){0};

    struct signers *all = allocate(sizeof *all);

    all->context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
    all->hash = digest_new("SHA256");
    sample_bytes(all->each, sizeof all->each);
    for (size_t i = 0; i < TASK_INPUTS; i++) {
        struct signer *signer = &all->each[i];

        require(secp256k1_ec_pubkey_create(all->context, &signer->public_key, signer->private_key)
                    && sign(all, i),
                "no key");
    }
    return (struct task){.call = signs ? sign : verify, .state = all};
}
