#include "timer.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "interleave.h"

/* A DSA domain or a public key has a table after the first of these numbers of uses, and no key has
 * one after the second. */
enum { WARM_UP = 300, KEY_LIFE = 32 };

struct peer {
    EVP_PKEY *key;
    EVP_PKEY_CTX *pair; /* of the lane's key with this one */
    struct bytes share, secret, signature;
};

/* A contender's keys. */
struct lane {
    const struct contender *contender;
    EVP_PKEY *key;
    struct peer peers[TASK_INPUTS];
    struct bytes signature; /* the latest, on message number `messages` */
    size_t messages;
    size_t verified;
};

static bool same(const struct bytes *a, const struct bytes *b)
{
    return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

static bool derive(void *state, size_t input)
{
    const struct peer *peer = &((struct lane *)state)->peers[input];
    struct bytes secret;

    return contender_derive(&secret, peer->pair) && same(&secret, &peer->secret);
}

static bool side(void *state, size_t input)
{
    const struct lane *lane = state;
    struct bytes share, secret;
    EVP_PKEY *key = contender_generate(lane->contender, NULL);
    EVP_PKEY *peer =
        contender_export(&share, key) ? contender_import(&lane->peers[input].share, key) : NULL;
    EVP_PKEY_CTX *pair = contender_pair(lane->contender, key, peer);
    const bool ok = contender_derive(&secret, pair);

    EVP_PKEY_CTX_free(pair);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
    return ok;
}

static bool kem(void *state, size_t input)
{
    const struct contender *contender = ((struct lane *)state)->contender;
    struct bytes share, ciphertext, sent, received;
    EVP_PKEY *key = contender_generate(contender, NULL);
    EVP_PKEY *peer = contender_export(&share, key) ? contender_import(&share, key) : NULL;
    const bool ok = contender_encapsulate(contender, &ciphertext, &sent, peer)
                    && contender_decapsulate(contender, &received, &ciphertext, key)
                    && same(&sent, &received);

    (void)input;
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
    return ok;
}

static bool sign(void *state, size_t input)
{
    struct lane *lane = state;

    (void)input;
    return contender_sign(lane->contender, &lane->signature, lane->key, ++lane->messages);
}

static bool prepare_exchange(struct lane *lane, size_t input)
{
    struct peer *peer = &lane->peers[input];
    EVP_PKEY_CTX *reverse = contender_pair(lane->contender, peer->key, lane->key);
    const bool derived = contender_derive(&peer->secret, reverse);

    EVP_PKEY_CTX_free(reverse);
    peer->pair = contender_pair(lane->contender, lane->key, peer->key);
    return derived;
}

static bool prepare_share(struct lane *lane, size_t input)
{
    return contender_export(&lane->peers[input].share, lane->peers[input].key);
}

static bool prepare_signature(struct lane *lane, size_t input)
{
    struct peer *peer = &lane->peers[input];

    return contender_sign(lane->contender, &peer->signature, peer->key, input);
}

static bool prepare_token(struct lane *lane, size_t input)
{
    return contender_sign(lane->contender, &lane->peers[input].signature, lane->key, input);
}

/* Renewing all the keys at once spoils one batch, and a task is judged by its best. */
static bool verify(void *state, size_t input)
{
    struct lane *lane = state;
    const bool worn = ++lane->verified % ((size_t)KEY_LIFE * TASK_INPUTS) == 0;

    for (size_t i = 0; worn && i < TASK_INPUTS; i++) {
        EVP_PKEY_free(lane->peers[i].key);
        lane->peers[i].key = contender_generate(lane->contender, lane->key);
        if (lane->peers[i].key == NULL || !prepare_signature(lane, i))
            return false;
    }
    return contender_verify(lane->contender, &lane->peers[input].signature, lane->peers[input].key,
                            input);
}

static bool reverify(void *state, size_t input)
{
    const struct lane *lane = state;

    return contender_verify(lane->contender, &lane->peers[input].signature, lane->key, input);
}

static const struct {
    const char *name;
    bool (*call)(void *lane, size_t input);
    bool (*prepare_peer)(struct lane *lane, size_t input); /* NULL if it needs no peers */
} workloads[WORKLOADS] = {
    [WORKLOAD_DERIVE] = {"derive", derive, prepare_exchange},
    [WORKLOAD_SIDE] = {"side", side, prepare_share},
    [WORKLOAD_KEM] = {"kem", kem, NULL},
    [WORKLOAD_SIGN] = {"sign", sign, NULL},
    [WORKLOAD_VERIFY] = {"verify", verify, prepare_signature},
    [WORKLOAD_REVERIFY] = {"reverify", reverify, prepare_token},
};

const char *workload_name(enum workload workload)
{
    return workloads[workload].name;
}

static bool prepare(struct lane *lane, enum workload workload)
{
    lane->key = contender_generate(lane->contender, NULL);

    bool ok = lane->key != NULL;

    for (size_t i = 0; ok && workloads[workload].prepare_peer != NULL && i < TASK_INPUTS; i++) {
        if (workload != WORKLOAD_REVERIFY)
            ok = (lane->peers[i].key = contender_generate(lane->contender, lane->key)) != NULL;
        ok = ok && workloads[workload].prepare_peer(lane, i);
    }
    if (ok && strcmp(lane->contender->provider, "fastec") == 0
        && (workload == WORKLOAD_REVERIFY
            || (workload == WORKLOAD_SIGN && EVP_PKEY_is_a(lane->key, "DSA"))))
        for (size_t i = 0; ok && i < WARM_UP; i++)
            ok = workloads[workload].call(lane, 0);
    return ok;
}

static void release(struct lane *lane)
{
    for (size_t i = 0; i < TASK_INPUTS; i++) {
        EVP_PKEY_CTX_free(lane->peers[i].pair);
        EVP_PKEY_free(lane->peers[i].key);
    }
    EVP_PKEY_free(lane->key);
}

bool timer_run(struct contender *contenders, size_t count, enum workload workload, double seconds)
{
    struct lane *lanes = calloc(count, sizeof *lanes);
    struct task *tasks = calloc(count, sizeof *tasks);
    bool ok = lanes != NULL && tasks != NULL;

    for (size_t i = 0; ok && i < count; i++) {
        lanes[i].contender = &contenders[i];
        tasks[i] = (struct task){.call = workloads[workload].call, .state = &lanes[i]};
        ok = prepare(&lanes[i], workload);
    }
    ok = ok && interleave(tasks, count, seconds);
    for (size_t i = 0; ok && i < count; i++) {
        const struct lane *lane = &lanes[i];

        contenders[i].ns = tasks[i].ns;
        ok = workload != WORKLOAD_SIGN
             || contender_verify(lane->contender, &lane->signature, lane->key, lane->messages);
    }
    for (size_t i = 0; lanes != NULL && i < count; i++)
        release(&lanes[i]);
    free(tasks);
    free(lanes);
    return ok;
}
