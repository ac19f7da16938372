/* What the cache of public keys' tables costs when a sender chooses the keys. Each key is new, and
 * verifies USES signatures.
 *
 * usage: bench_senders SECONDS USES CONTENDER CONTENDER
 *        bench_senders KEYS USES CONTENDER CONTENDER flood
 *
 * The first form gives each contender's median time for one key's uses, any build included. The
 * second floods the first contender's library context, where a key of the second's kind comes once
 * in BUSY_GAP verifications. It gives the growth of the heap, and lets only that key's trace out.
 */
#include <fcntl.h>
#include <malloc.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "arguments.h"
#include "interleave.h"

enum { SAMPLES_MIN = 5, SAMPLES_MAX = 100000, PACE_GAP = 500, BUSY_GAP = 1000, WARM_UP = 300 };

struct sender {
    struct contender contender;
    EVP_PKEY *key;
    struct bytes signature;
};

static void next_key(struct sender *sender)
{
    EVP_PKEY *key = contender_generate(&sender->contender, sender->key);

    EVP_PKEY_free(sender->key);
    sender->key = key;
    require(key != NULL && contender_sign(&sender->contender, &sender->signature, key, 0),
            "cannot sign");
}

static void verify(const struct sender *sender, size_t uses)
{
    for (size_t i = 0; i < uses; i++)
        require(contender_verify(&sender->contender, &sender->signature, sender->key, 0),
                "a verification failed");
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void race(struct sender senders[2], double seconds, size_t uses)
{
    static double ns[2][SAMPLES_MAX];
    const double end = now_ns() + seconds * 1e9;
    size_t count = 0;

    for (; count < SAMPLES_MIN || (count < SAMPLES_MAX && now_ns() < end); count++) {
        if (count % (1 + PACE_GAP / uses) == 0)
            interleave_round();
        for (size_t turn = 0; turn < 2; turn++) {
            const size_t i = turn ^ count % 2;

            next_key(&senders[i]);

            const double start = now_ns();

            verify(&senders[i], uses);
            ns[i][count] = now_ns() - start;
        }
    }
    for (size_t i = 0; i < 2; i++) {
        qsort(ns[i], count, sizeof **ns, ascending);
        printf("{\"ns\": %.0f}\n", ns[i][count / 2]);
    }
}

static double heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();

    return (double)(heap.uordblks + heap.hblkhd);
}

static void flood(struct sender *stranger, struct sender *busy, size_t keys, size_t uses)
{
    const int heard = dup(STDERR_FILENO), unheard = open("/dev/null", O_WRONLY);
    double growth = 0;

    require(heard >= 0 && unheard >= 0 && dup2(unheard, STDERR_FILENO) >= 0, "cannot redirect");
    busy->contender.libctx = stranger->contender.libctx;
    next_key(busy);
    verify(busy, WARM_UP);
    next_key(stranger);
    verify(stranger, 1);

    const double before = heap_in_use();

    for (size_t done = 0; done < keys * uses; done++) {
        if (done % uses == 0)
            next_key(stranger);
        verify(stranger, 1);
        if (done % BUSY_GAP != 0)
            continue;
        dup2(heard, STDERR_FILENO);
        verify(busy, 1);
        dup2(unheard, STDERR_FILENO);
        if (heap_in_use() - before > growth)
            growth = heap_in_use() - before;
    }
    printf("{\"growth\": %.0f}\n", growth);
}

int main(int argc, char **argv)
{
    enum { ARGUMENTS = 3 + 2 * CONTENDER_ARGUMENTS };

    require((argc == ARGUMENTS || argc == ARGUMENTS + 1) && number_from(argv[2]) >= 1,
            "usage: bench_senders SECONDS|KEYS USES CONTENDER CONTENDER [flood]");

    struct sender senders[] = {{.contender = contender_from(argv + 3)},
                               {.contender = contender_from(argv + 3 + CONTENDER_ARGUMENTS)}};
    const size_t uses = (size_t)number_from(argv[2]);

    if (argc == ARGUMENTS)
        race(senders, number_from(argv[1]), uses);
    else
        flood(&senders[0], &senders[1], (size_t)number_from(argv[1]), uses);
    return 0;
}
