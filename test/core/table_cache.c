/* The provider's cache of tables, over stand-ins for the core that count their builds.
 *
 * usage: table_cache [mapped]. With the argument, libcrypto keeps its own allocator.
 *
 * A base here is a number. Its table is TABLE_SIZE bytes that start with that number, to which the
 * second of two makers adds OTHER. */
#include <openssl/crypto.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "alg/cache/table_cache.h"
#include "alg/cache/use_counter.h"
#include "driver.h"

enum {
    TABLE_SIZE = 100000,
    SCRATCH_SIZE = 500,
    COST = 3,
    FILLING = 0x5a,
    INVALID = 0xbad,
    FORKING = 0xf0c,
    OTHER = 1 << 30,
    THREADS = 8
};

static struct table_cache cache;
static enum table_purpose purpose;
static atomic_size_t builds, held, in_tables, most_held, served, freed_resident;
static size_t limit = SIZE_MAX;
static pid_t child = -1;
static enum randomness { ALWAYS_WINS, REAL, REFUSED } randomness;

static bool is_table(size_t size)
{
    return size > TABLE_SIZE && size < TABLE_SIZE + 100;
}

/* The allocator keeps each block's size in front of it, and so aligns to 8 bytes only. */
static void *counted_malloc(size_t size, const char *file, int line)
{
    size_t *block = held + size > limit ? NULL : malloc(sizeof *block + size);

    (void)file;
    (void)line;
    if (block == NULL)
        return NULL;
    *block = size;

    const size_t now = atomic_fetch_add(&held, size) + size;

    if (!is_table(size))
        return block + 1;
    in_tables += size;
    for (size_t most = most_held; most < now;)
        if (atomic_compare_exchange_weak(&most_held, &most, now))
            break;
    return block + 1;
}

static void counted_free(void *memory, const char *file, int line)
{
    (void)file;
    (void)line;
    if (memory == NULL)
        return;

    const size_t size = ((size_t *)memory)[-1];

    if (is_table(size)) {
        freed_resident += ((uint8_t *)memory)[size / 2] == FILLING;
        OPENSSL_cleanse(memory, 128);
        in_tables -= size;
    }
    atomic_fetch_sub(&held, size);
    free((size_t *)memory - 1);
}

/* Stands in for libc's. By default every draw wins, which makes the moment of a build certain. */
ssize_t getrandom(void *buffer, size_t length, unsigned flags)
{
    if (randomness == REAL)
        return syscall(SYS_getrandom, buffer, length, flags);
    memset(buffer, 0, length);
    return randomness == ALWAYS_WINS ? (ssize_t)length : -1;
}

static void in_child(void);

static size_t table_size(const void *base)
{
    (void)base;
    return TABLE_SIZE;
}

static fastec_status build(void *table, const void *base, void *scratch)
{
    const uint64_t number = *(const uint64_t *)base;

    memset(scratch, 0, SCRATCH_SIZE);
    builds++;
    memset((uint8_t *)table + TABLE_SIZE / 2 - 64, FILLING, 128);
    memcpy(table, &number, sizeof number);
    if (number == FORKING && child < 0) {
        child = fork();
        /* The child never returns to this build, just as if another thread had been running it. */
        if (child == 0)
            in_child();
    }
    return number == INVALID ? FASTEC_BAD_DOMAIN : FASTEC_OK;
}

/* Numbers that differ only in OTHER have one name, and different makers. */
static struct table_ref get(const uint64_t *number, uint64_t *name)
{
    static const struct fastec_table_maker makers[] = {{COST, SCRATCH_SIZE, table_size, build},
                                                       {COST, SCRATCH_SIZE, table_size, build}};

    *name = *number & ~(uint64_t)OTHER;
    return table_get(&cache, purpose,
                     (struct table_subject){&makers[*name != *number], number, name, sizeof *name});
}

/* Returns whether the use had a table. */
static bool use(uint64_t number, bool counts)
{
    uint64_t name;
    const struct table_ref ref = get(&number, &name);

    for (int look = 0; ref.table != NULL && look < 50; look++)
        if (*(const volatile uint64_t *)ref.table != number)
            driver_fail("the table is not, or no longer, this number's");
    table_put(&ref, counts);
    served += ref.table != NULL;
    return ref.table != NULL;
}

static void in_child(void)
{
    for (int i = 0; i < 2 * COUNTER_RETRY; i++)
        if (use(FORKING, true))
            _exit(EXIT_SUCCESS);
    _exit(EXIT_FAILURE);
}

static int mark_errors(const OSSL_CORE_HANDLE *handle)
{
    (void)handle;
    return 1;
}

/* Takes the purpose and the capacity. Gives the bytes that the cache before it failed to free. */
static void start(void)
{
    static const struct provider provider = {
        .host = {.set_error_mark = mark_errors, .pop_error_to_mark = mark_errors}};

    table_cache_release(&cache);
    give_word(held);
    purpose = take_word() ? FOR_VERIFYING : FOR_SIGNING;
    cache.provider = &provider;
    cache.capacities[purpose] = take_word();
    builds = most_held = served = 0;
}

static void repeat(bool counts)
{
    uint64_t number = take_word(), with_table = 0;

    for (uint64_t count = take_word(); count > 0; count--)
        with_table += use(number, counts);
    give_word(with_table);
}

/* Takes a number and a count of uses. Gives how many had a table. */
static void succeed(void)
{
    repeat(true);
}

static void fail(void)
{
    repeat(false);
}

static void set_randomness(void)
{
    randomness = (enum randomness)take_word();
}

static uint64_t uses_until_table(uint64_t number)
{
    uint64_t count = 0;

    while (!use(number, true))
        count++;
    return count;
}

/* Takes a number. Gives how many more uses go without a table. */
static void replay(void)
{
    give_word(uses_until_table(take_word()));
}

/* The same in a forked child, up to 255. */
static void replay_forked(void)
{
    const uint64_t number = take_word();
    const pid_t worker = fork();
    int status;

    if (worker == 0)
        _exit((uint8_t)uses_until_table(number));
    if (worker < 0 || waitpid(worker, &status, 0) != worker || !WIFEXITED(status))
        driver_fail("the child failed");
    give_word((uint64_t)WEXITSTATUS(status));
}

/* Takes a count of new numbers and of the uses of each, and a number that comes after every so many
 * of those uses. Gives how often that one had no table. */
static void flood(void)
{
    static uint64_t next = (uint64_t)1 << 32;
    const uint64_t count = take_word(), each = take_word(), busy = take_word(), gap = take_word();
    uint64_t missed = 0;

    for (uint64_t i = 1; i <= count * each; i++) {
        use(next, true);
        next += i % each == 0;
        if (i % gap == 0)
            missed += !use(busy, true);
    }
    give_word(missed);
}

/* Holds a number's table, or lets go of the one that is held. Gives the number in it. */
static void hold(void)
{
    static struct table_ref ref;
    static uint64_t number, name;
    const bool holding = ref.table != NULL;

    number = take_word();
    if (!holding)
        ref = get(&number, &name);
    if (ref.table == NULL)
        driver_fail("no table to hold");
    give_word(*(const uint64_t *)ref.table);
    if (holding) {
        table_put(&ref, true);
        ref.table = NULL;
    }
}

/* Short bursts among a few numbers, so that tables come and go while others use them. */
static void *work(void *seed)
{
    for (int burst = 0; burst < 4000; burst++)
        for (int number = rand_r(seed) % 12, left = rand_r(seed) % (8 * COST); left > 0; left--)
            use((uint64_t)number, true);
    return NULL;
}

static void race(void)
{
    pthread_t threads[THREADS];
    unsigned seeds[THREADS];

    for (unsigned i = 0; i < THREADS; i++) {
        seeds[i] = i;
        if (pthread_create(&threads[i], NULL, work, &seeds[i]) != 0)
            driver_fail("cannot start a thread");
    }
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    give_word(served);
}

/* Gives the exit status of the child that a build forked. */
static void reap(void)
{
    int status;

    if (child <= 0 || waitpid(child, &status, 0) != child)
        driver_fail("no child");
    give_word((uint64_t)status);
}

/* Takes the bytes that the allocator will give out in all. Gives the count of tables. */
static void set_limit(void)
{
    limit = take_word();
    give_word(in_tables / TABLE_SIZE);
}

/* Gives the count of builds, and the most bytes that were held when a table was allocated. */
static void totals(void)
{
    give_word(builds);
    give_word(most_held);
}

/* Gives how many tables were freed with their middle page still resident: a page that was given
 * back reads as zeros. */
static void resident(void)
{
    give_word(freed_resident);
}

/* Takes a number. Gives 1 if its table's block starts a page, and then 1 if the pages are gone once
 * the cache is. */
static void unmap(void)
{
    const uint64_t number = take_word();
    uint64_t name;
    const struct table_ref ref = get(&number, &name);
    const size_t offset = (uintptr_t)ref.table % (size_t)sysconf(_SC_PAGESIZE);
    char *block = (char *)ref.table - offset;

    give_word(ref.table != NULL && offset < 64);
    table_put(&ref, false);
    table_cache_release(&cache);
    give_word(msync(block, 1, MS_ASYNC) != 0
              && msync(block + (TABLE_SIZE & -sysconf(_SC_PAGESIZE)), 1, MS_ASYNC) != 0);
}

int main(int argc, char **argv)
{
    static const struct command commands[] = {{"start", start},
                                              {"succeed", succeed},
                                              {"fail", fail},
                                              {"flood", flood},
                                              {"hold", hold},
                                              {"race", race},
                                              {"reap", reap},
                                              {"set_limit", set_limit},
                                              {"totals", totals},
                                              {"randomness", set_randomness},
                                              {"replay", replay},
                                              {"replay_forked", replay_forked},
                                              {"resident", resident},
                                              {"unmap", unmap},
                                              {NULL, NULL}};

    (void)argv;
    if (argc == 1 && !CRYPTO_set_mem_functions(counted_malloc, NULL, counted_free))
        driver_fail("cannot count allocations");
    return driver_serve(commands);
}
