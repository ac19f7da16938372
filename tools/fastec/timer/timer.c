#include "timer.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "interleave.h"

/* WARM_UP uses are all but surely enough for a DSA domain or a public key to get a table, and
 * KEY_LIFE are too few. */
enum { WARM_UP = 3000, KEY_LIFE = 8 };

struct peer {
    EVP_PKEY *key;
    EVP_PKEY_CTX *pair; /* for the contender's key and this one */
    struct bytes share, secret, signature;
};

/* A contender's keys. */
struct workspace {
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
    const struct peer *peer = &((struct workspace *)state)->peers[input];
    struct bytes secret;

    return contender_derive(&secret, peer->pair) && same(&secret, &peer->secret);
}

static bool side(void *state, size_t input)
{
    const struct workspace *work = state;
    struct bytes share, secret;
    EVP_PKEY *key = contender_generate(work->contender, NULL);
    EVP_PKEY *peer =
        contender_export(&share, key) ? contender_import(&work->peers[input].share, key) : NULL;
    EVP_PKEY_CTX *pair = contender_pair(work->contender, key, peer);
    const bool ok = contender_derive(&secret, pair);

    EVP_PKEY_CTX_free(pair);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
    return ok;
}

static bool kem(void *state, size_t input)
{
    const struct contender *contender = ((struct workspace *)state)->contender;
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
    struct workspace *work = state;

    (void)input;
    return contender_sign(work->contender, &work->signature, work->key, ++work->messages);
}

static bool prepare_exchange(struct workspace *work, size_t input)
{
    struct peer *peer = &work->peers[input];
    EVP_PKEY_CTX *reverse = contender_pair(work->contender, peer->key, work->key);
    const bool derived = contender_derive(&peer->secret, reverse);

    EVP_PKEY_CTX_free(reverse);
    peer->pair = contender_pair(work->contender, work->key, peer->key);
    return derived;
}

static bool prepare_share(struct workspace *work, size_t input)
{
    return contender_export(&work->peers[input].share, work->peers[input].key);
}

static bool prepare_signature(struct workspace *work, size_t input)
{
    struct peer *peer = &work->peers[input];

    return contender_sign(work->contender, &peer->signature, peer->key, input);
}

static bool prepare_reverify(struct workspace *work, size_t input)
{
    return contender_sign(work->contender, &work->peers[input].signature, work->key, input);
}

/* Replacing all the keys at once slows only one batch, and only the fastest batch counts. */
static bool verify(void *state, size_t input)
{
    struct workspace *work = state;
    const bool expired = ++work->verified % ((size_t)KEY_LIFE * TASK_INPUTS) == 0;

    for (size_t i = 0; expired && i < TASK_INPUTS; i++) {
        EVP_PKEY_free(work->peers[i].key);
        work->peers[i].key = contender_generate(work->contender, work->key);
        if (work->peers[i].key == NULL || !prepare_signature(work, i))
            return false;
    }
    return contender_verify(work->contender, &work->peers[input].signature, work->peers[input].key,
                            input);
}

static bool reverify(void *state, size_t input)
{
    const struct workspace *work = state;

    return contender_verify(work->contender, &work->peers[input].signature, work->key, input);
}

static const struct {
    const char *name;
    bool (*call)(void *work, size_t input);
    bool (*prepare_peer)(struct workspace *work, size_t input); /* NULL if it needs no peers */
} workloads[WORKLOADS] = {
    [WORKLOAD_DERIVE] = {"derive", derive, prepare_exchange},
    [WORKLOAD_SIDE] = {"side", side, prepare_share},
    [WORKLOAD_KEM] = {"kem", kem, NULL},
    [WORKLOAD_SIGN] = {"sign", sign, NULL},
    [WORKLOAD_VERIFY] = {"verify", verify, prepare_signature},
    [WORKLOAD_REVERIFY] = {"reverify", reverify, prepare_reverify},
};

const char *workload_name(enum workload workload)
{
    return workloads[workload].name;
}

static bool prepare(struct workspace *work, enum workload workload)
{
    work->key = contender_generate(work->contender, NULL);

    bool ok = work->key != NULL;

    for (size_t i = 0; ok && workloads[workload].prepare_peer != NULL && i < TASK_INPUTS; i++) {
        if (workload != WORKLOAD_REVERIFY)
            ok = (work->peers[i].key = contender_generate(work->contender, work->key)) != NULL;
        ok = ok && workloads[workload].prepare_peer(work, i);
    }
    if (ok && strcmp(work->contender->provider, "fastec") == 0
        && (workload == WORKLOAD_REVERIFY
            || (workload == WORKLOAD_SIGN && EVP_PKEY_is_a(work->key, "DSA"))))
        for (size_t i = 0; ok && i < WARM_UP; i++)
            ok = workloads[workload].call(work, 0);
    return ok;
}

static void release(struct workspace *work)
{
    for (size_t i = 0; i < TASK_INPUTS; i++) {
        EVP_PKEY_CTX_free(work->peers[i].pair);
        EVP_PKEY_free(work->peers[i].key);
    }
    EVP_PKEY_free(work->key);
}

bool timer_run(struct contender *contenders, size_t count, enum workload workload, double seconds)
{
    struct workspace *workspaces = calloc(count, sizeof *workspaces);
    struct task *tasks = calloc(count, sizeof *tasks);
    bool ok = workspaces != NULL && tasks != NULL;

    for (size_t i = 0; ok && i < count; i++) {
        workspaces[i].contender = &contenders[i];
        tasks[i] = (struct task){.call = workloads[workload].call, .state = &workspaces[i]};
        ok = prepare(&workspaces[i], workload);
    }
    ok = ok && interleave(tasks, count, seconds);
    for (size_t i = 0; ok && i < count; i++) {
        const struct workspace *work = &workspaces[i];

        contenders[i].ns = tasks[i].ns;
        ok = workload != WORKLOAD_SIGN
             || contender_verify(work->contender, &work->signature, work->key, work->messages);
    }
    for (size_t i = 0; workspaces != NULL && i < count; i++)
        release(&workspaces[i]);
    free(tasks);
    free(workspaces);
    return ok;
}
