/* lib25519's side of peers.h. It signs and opens a message with its signature in front. */
#include <lib25519.h>
#include <string.h>

#include "peers.h"
#include "support.h"

enum { LEN = 32, SIGNED_LEN = lib25519_sign_BYTES + PEER_MESSAGE_LEN };

struct party {
    uint8_t private_key[lib25519_sign_SECRETKEYBYTES], public_key[LEN], secret[LEN];
    uint8_t message[PEER_MESSAGE_LEN], signed_message[SIGNED_LEN];
};

/* In place of librandombytes, which only its untimed calls need. */
void randombytes(void *out, long long len);

void randombytes(void *out, long long len)
{
    sample_bytes(out, (size_t)len);
}

static bool keygen(void *parties, size_t input)
{
    struct party *own = (struct party *)parties + input;
    uint8_t public_key[LEN];

    lib25519_nG_montgomery25519(public_key, own->private_key);
    return memcmp(public_key, own->public_key, LEN) == 0;
}

static bool exchange(void *parties, size_t input)
{
    struct party *own = (struct party *)parties + input;
    const struct party *peer = (struct party *)parties + (input ^ 1);

    lib25519_dh(own->secret, peer->public_key, own->private_key);
    return memcmp(own->secret, peer->secret, LEN) == 0;
}

static bool sign(void *parties, size_t input)
{
    struct party *own = (struct party *)parties + input;
    long long len;

    lib25519_sign(own->signed_message, &len, own->message, sizeof own->message, own->private_key);
    return len == SIGNED_LEN;
}

static bool verify(void *parties, size_t input)
{
    const struct party *signer = (struct party *)parties + input;
    uint8_t message[SIGNED_LEN];
    long long len;

    return lib25519_sign_open(message, &len, signer->signed_message, SIGNED_LEN, signer->public_key)
           == 0;
}

struct task lib25519_task(const char *algorithm, const char *operation)
{
    static const struct peer_operation x25519[] = {
        {"keygen", keygen}, {"exchange", exchange}, {NULL, NULL}};
    static const struct peer_operation ed25519[] = {
        {"sign", sign}, {"verify", verify}, {NULL, NULL}};
    struct party *parties = allocate(TASK_INPUTS * sizeof *parties);
    const bool signs = strcmp(algorithm, "Ed25519") == 0;

    sample_bytes(parties, TASK_INPUTS * sizeof *parties);
    for (size_t i = 0; i < TASK_INPUTS; i++)
        (signs ? lib25519_sign_keypair : lib25519_dh_keypair)(parties[i].public_key,
                                                              parties[i].private_key);
    /* The second of a pair finds the first's secret. */
    for (size_t i = 0; i < TASK_INPUTS; i++)
        require(signs ? sign(parties, i) : exchange(parties, i) || i % 2 == 0, "no key");
    return peer_task(signs ? ed25519 : x25519, operation, parties);
}
