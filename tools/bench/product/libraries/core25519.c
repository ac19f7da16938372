/* The core's side of peers.h for X25519 and Ed25519. */
#include <string.h>

#include "digest.h"
#include "fastec/curve25519.h"
#include "peers.h"

enum { LEN = FASTEC_25519_LEN };

struct party {
    uint8_t private_key[LEN], public_key[LEN], secret[LEN];
    uint8_t message[PEER_MESSAGE_LEN], signature[FASTEC_ED25519_SIGNATURE_LEN];
};

struct group {
    const struct fastec_curve25519 *core;
    struct fastec_sha512 hash;
    struct party parties[TASK_INPUTS];
};

static bool sha512(void *ctx, uint8_t out[64], const uint8_t *head, size_t head_len,
                   const uint8_t *message, size_t len)
{
    return EVP_DigestInit_ex2(ctx, NULL, NULL) > 0 && EVP_DigestUpdate(ctx, head, head_len) > 0
           && EVP_DigestUpdate(ctx, message, len) > 0 && EVP_DigestFinal_ex(ctx, out, NULL) > 0;
}

static bool keygen(void *state, size_t input)
{
    struct group *group = state;
    struct party *own = &group->parties[input];

    return group->core->x25519_public_key(own->public_key, own->private_key) == FASTEC_OK;
}

static bool exchange(void *state, size_t input)
{
    struct group *group = state;
    struct party *own = &group->parties[input], *peer = &group->parties[input ^ 1];

    return group->core->derive(own->secret, own->private_key, peer->public_key) == FASTEC_OK
           && memcmp(own->secret, peer->secret, LEN) == 0;
}

static bool sign(void *state, size_t input)
{
    struct group *group = state;
    struct party *own = &group->parties[input];

    return group->core->sign(own->signature, own->private_key, own->public_key, own->message,
                             sizeof own->message, &group->hash)
           == FASTEC_OK;
}

static bool verify(void *state, size_t input)
{
    const struct group *group = state;
    const struct party *signer = &group->parties[input];

    return group->core->verify_vartime(signer->signature, signer->public_key, NULL, signer->message,
                                       sizeof signer->message, &group->hash)
           == FASTEC_OK;
}

static const struct peer_operation *prepare_x25519(struct group *group)
{
    static const struct peer_operation operations[] = {
        {"keygen", keygen}, {"exchange", exchange}, {NULL, NULL}};

    for (size_t i = 0; i < TASK_INPUTS; i++)
        require(keygen(group, i), "no key");
    /* The second of a pair finds the first's secret. */
    for (size_t i = 0; i < TASK_INPUTS; i++)
        require(exchange(group, i) || i % 2 == 0, "no secret");
    return operations;
}

static const struct peer_operation *prepare_ed25519(struct group *group)
{
    static const struct peer_operation operations[] = {
        {"sign", sign}, {"verify", verify}, {NULL, NULL}};

    group->hash = (struct fastec_sha512){sha512, digest_new("SHA512")};
    for (size_t i = 0; i < TASK_INPUTS; i++) {
        struct party *own = &group->parties[i];

        require(group->core->ed25519_public_key(own->public_key, own->private_key, &group->hash)
                        == FASTEC_OK
                    && sign(group, i),
                "no key");
    }
    return operations;
}

struct task core25519_task(const char *algorithm, const char *operation)
{
    struct group *group = allocate(sizeof *group);

    sample_bytes(group->parties, sizeof group->parties);
    group->core = fastec_curve25519(peer_backends(algorithm));
    return peer_task(*algorithm == 'X' ? prepare_x25519(group) : prepare_ed25519(group), operation,
                     group);
}
