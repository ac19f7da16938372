/* What the cache of public keys' tables costs when a sender chooses the keys. Each key is new. It
 * verifies `once`, or `until-built`: until the cache has built its table, which is the worst case.
 *
 * usage: bench_hostile_keys time SECONDS once|until-built CONTENDER CONTENDER
 *        bench_hostile_keys flood USES once|until-built CONTENDER CONTENDER
 *        bench_hostile_keys threads USES default|own CONTENDER CONTENDER
 *
 * `time` gives each contender's time for a key's uses, any build included. The first one's cache
 * decides how many those are. `flood` floods the first contender's library context, where a key of
 * the second's kind comes once in BUSY_GAP verifications. It gives the growth of the heap, and lets
 * only that key's trace out. `threads` floods it from THREADS threads in turn, USES in each, with
 * keys of the two kinds that verify KEY_USES times. It gives the growth of resident memory, with
 * libcrypto's default allocator or with the program's own. */
#include <fcntl.h>
#include <malloc.h>
#include <openssl/evp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "arguments.h"
#include "interleave.h"

enum {
    KEYS_MIN = 5,
    KEYS_MAX = 100000,
    PACE_GAP = 500,
    BUSY_GAP = 1000,
    THREADS = 64,
    KEY_USES = 200
};

struct sender {
    struct contender contender;
    EVP_PKEY *key;
    struct bytes signature;
};

static bool until_built;
static size_t cache_allocations;

static void *watched_malloc(size_t size, const char *file, int line)
{
    (void)line;
    cache_allocations += file != NULL && strstr(file, "table_") != NULL;
    return malloc(size);
}

static void *plain_realloc(void *block, size_t size, const char *file, int line)
{
    (void)file;
    (void)line;
    return realloc(block, size);
}

static void plain_free(void *block, const char *file, int line)
{
    (void)file;
    (void)line;
    free(block);
}

static void next_key(struct sender *sender)
{
    EVP_PKEY *key = contender_generate(&sender->contender, sender->key);

    EVP_PKEY_free(sender->key);
    sender->key = key;
    require(key != NULL && contender_sign(&sender->contender, &sender->signature, key, 0),
            "cannot sign");
}

/* Returns whether the sender is done with this key. Without a table, only a build allocates. */
static bool verify(const struct sender *sender)
{
    const size_t before = cache_allocations;

    require(contender_verify(&sender->contender, &sender->signature, sender->key, 0),
            "a verification failed");
    return !until_built || cache_allocations != before;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median where all keys cost the same, and the mean where their counts of uses vary. */
static double typical(double *ns, size_t count)
{
    double sum = 0;

    qsort(ns, count, sizeof *ns, ascending);
    for (size_t i = 0; i < count; i++)
        sum += ns[i];
    return until_built ? sum / (double)count : ns[count / 2];
}

static void race(struct sender senders[2], double seconds)
{
    static double ns[2][KEYS_MAX];
    const double end = now_ns() + seconds * 1e9;
    size_t keys = 0, all_uses = 0;

    for (; keys < KEYS_MIN || (keys < KEYS_MAX && now_ns() < end); keys++) {
        size_t uses = 0;

        if (until_built || keys % PACE_GAP == 0)
            interleave_round();
        for (size_t i = 0; i < 2; i++)
            next_key(&senders[i]);
        for (bool done = false; !done; uses++)
            for (size_t turn = 0; turn < 2; turn++) {
                const size_t i = turn ^ (keys + uses) % 2;
                const double start = now_ns();

                done |= verify(&senders[i]);
                ns[i][keys] += now_ns() - start;
            }
        all_uses += uses;
    }
    for (size_t i = 0; i < 2; i++)
        printf("{\"ns\": %.0f, \"uses\": %.1f}\n", typical(ns[i], keys),
               (double)all_uses / (double)keys);
}

static double heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();

    return (double)(heap.uordblks + heap.hblkhd);
}

static void flood(struct sender *hostile, struct sender *busy, size_t uses)
{
    const int heard = dup(STDERR_FILENO), unheard = open("/dev/null", O_WRONLY);
    double growth = 0;
    size_t keys = 1;

    require(heard >= 0 && unheard >= 0 && dup2(unheard, STDERR_FILENO) >= 0, "cannot redirect");
    next_key(busy);
    verify(busy);
    for (const size_t before = cache_allocations; cache_allocations == before;)
        verify(busy);
    next_key(hostile);

    const double before = heap_in_use();

    for (size_t done = 0; done < uses; done++) {
        if (verify(hostile)) {
            next_key(hostile);
            keys++;
        }
        if (done % BUSY_GAP != 0)
            continue;
        dup2(heard, STDERR_FILENO);
        verify(busy);
        dup2(unheard, STDERR_FILENO);
        if (heap_in_use() - before > growth)
            growth = heap_in_use() - before;
    }
    printf("{\"keys\": %zu, \"growth\": %.0f}\n", keys, growth);
}

/* What the threads share. One runs at a time, and all stay alive, each with its arena. */
struct crowd {
    struct sender *senders;
    size_t uses;
    pthread_mutex_t turn;
    pthread_barrier_t finished;
    double resident; /* after the last turn */
};

static double resident_bytes(void)
{
    FILE *file = fopen("/proc/self/statm", "r");
    char line[128];

    require(file != NULL && fgets(line, sizeof line, file) != NULL, "cannot read /proc");
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

static void *take_turn(void *state)
{
    struct crowd *crowd = state;
    struct sender own[] = {{.contender = crowd->senders[0].contender},
                           {.contender = crowd->senders[1].contender}};

    pthread_mutex_lock(&crowd->turn);
    for (size_t done = 0; done < crowd->uses; done++) {
        struct sender *sender = &own[done / KEY_USES % 2];

        if (done % KEY_USES == 0)
            next_key(sender);
        verify(sender);
    }
    pthread_mutex_unlock(&crowd->turn);
    if (pthread_barrier_wait(&crowd->finished) != 0)
        crowd->resident = resident_bytes();
    pthread_barrier_wait(&crowd->finished);
    return NULL;
}

static void flood_from_threads(struct sender senders[2], size_t uses)
{
    struct crowd crowd = {.senders = senders, .uses = uses, .turn = PTHREAD_MUTEX_INITIALIZER};
    pthread_t threads[THREADS];

    for (size_t i = 0; i < 2; i++) {
        next_key(&senders[i]);
        verify(&senders[i]);
    }

    const double before = resident_bytes();

    require(mallopt(M_ARENA_MAX, THREADS) == 1
                && pthread_barrier_init(&crowd.finished, NULL, THREADS) == 0,
            "cannot prepare the threads");
    for (size_t i = 0; i < THREADS; i++)
        require(pthread_create(&threads[i], NULL, take_turn, &crowd) == 0, "cannot start a thread");
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    printf("{\"threads\": %d, \"growth\": %.0f}\n", THREADS, crowd.resident - before);
}

int main(int argc, char **argv)
{
    require(argc == 4 + 2 * CONTENDER_ARGUMENTS,
            "usage: bench_hostile_keys time|flood|threads AMOUNT MODE CONTENDER CONTENDER");
    require(strcmp(argv[3], "default") == 0
                || CRYPTO_set_mem_functions(watched_malloc, plain_realloc, plain_free),
            "cannot watch allocations");

    struct sender senders[] = {{.contender = contender_from(argv + 4)},
                               {.contender = contender_from(argv + 4 + CONTENDER_ARGUMENTS)}};
    const double amount = number_from(argv[2]);

    until_built = strcmp(argv[3], "until-built") == 0;
    if (strcmp(argv[1], "time") == 0) {
        /* The cache allocates its index at the first use. */
        next_key(&senders[0]);
        verify(&senders[0]);
        race(senders, amount);
        return 0;
    }
    senders[1].contender.libctx = senders[0].contender.libctx;
    if (strcmp(argv[1], "flood") == 0)
        flood(&senders[0], &senders[1], (size_t)amount);
    else
        flood_from_threads(senders, (size_t)amount);
    return 0;
}
