/* The provider's cache of DSA tables, over a stand-in for the core that counts its builds.
 *
 * A domain here is a number, kept in g. Its table is TABLE_SIZE bytes that start with that number.
 */
#include <openssl/crypto.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "alg/dropin/dsa_cache.h"
#include "driver.h"

enum {
    TABLE_SIZE = 10000,
    SCRATCH_SIZE = 500,
    COST = 3,
    INVALID = 0xbad,
    FORKING = 0xf0c,
    THREADS = 8
};

static struct dsa_cache *cache;
static atomic_size_t builds, held, in_tables, most_held, served;
static size_t limit = SIZE_MAX;
static bool colliding;
static pid_t child = -1;

static bool is_table(size_t size)
{
    return size > TABLE_SIZE && size < TABLE_SIZE + 100;
}

/* The allocator keeps each block's size in front of it. */
static void *counted_malloc(size_t size, const char *file, int line)
{
    max_align_t *block = held + size > limit ? NULL : malloc(sizeof *block + size);

    (void)file;
    (void)line;
    if (block == NULL)
        return NULL;
    memcpy(block, &size, sizeof size);

    held += size;

    const size_t now = is_table(size) ? atomic_fetch_add(&in_tables, size) + size : 0;

    for (size_t most = most_held; most < now;)
        if (atomic_compare_exchange_weak(&most_held, &most, now))
            break;
    return block + 1;
}

static void counted_free(void *memory, const char *file, int line)
{
    size_t size;

    (void)file;
    (void)line;
    if (memory == NULL)
        return;
    memcpy(&size, (max_align_t *)memory - 1, sizeof size);
    if (is_table(size)) {
        OPENSSL_cleanse(memory, size);
        in_tables -= size;
    }
    atomic_fetch_sub(&held, size);
    free((max_align_t *)memory - 1);
}

static void in_child(void);

static size_t table_size(const struct fastec_dsa_domain *domain)
{
    (void)domain;
    return TABLE_SIZE;
}

static fastec_status build(struct fastec_dsa_table *table, const struct fastec_dsa_domain *domain,
                           struct fastec_dsa_scratch *scratch)
{
    uint64_t number;

    memset(scratch, 0, SCRATCH_SIZE);
    builds++;
    memcpy(&number, domain->g, sizeof number);
    memcpy(table, &number, sizeof number);
    if (number == FORKING && child < 0) {
        child = fork();
        /* The child never returns to this build, just as if another thread had been running it. */
        if (child == 0)
            in_child();
    }
    return number == INVALID ? FASTEC_BAD_DOMAIN : FASTEC_OK;
}

static struct dsa_cache_key key_of(const uint64_t *number)
{
    static const uint8_t rest[sizeof *number];
    struct dsa_cache_key key = dsa_cache_key_of(
        (struct fastec_dsa_domain){rest, rest, (const uint8_t *)number, sizeof rest, sizeof rest});

    key.tag = colliding ? 1 : key.tag;
    return key;
}

/* One signature. Returns whether it had a table. */
static bool use(uint64_t number)
{
    const struct dsa_cache_key key = key_of(&number);
    struct dsa_cache_loan loan;

    if (!dsa_cache_count(cache, &key) || !dsa_cache_borrow(&loan, cache, &key))
        return false;
    for (int look = 0; look < 50; look++)
        if (*(const volatile uint64_t *)loan.table != number)
            driver_fail("the table is not, or no longer, this domain's");
    dsa_cache_return(&loan);
    served++;
    return true;
}

static void in_child(void)
{
    for (int i = 0; i <= DSA_CACHE_PATIENCE; i++)
        if (use(FORKING))
            _exit(EXIT_SUCCESS);
    _exit(EXIT_FAILURE);
}

/* Takes the capacity. Gives the bytes that the cache before it failed to free. */
static void start(void)
{
    static const struct fastec_dsa core = {.table_cost = COST,
                                           .scratch_size = SCRATCH_SIZE,
                                           .table_size_vartime = table_size,
                                           .build_vartime = build};
    static size_t fixed;

    held += fixed;
    dsa_cache_free(cache);
    give_word(held);
    cache = dsa_cache_new(&core, take_word());
    if (cache == NULL)
        driver_fail("out of memory");
    fixed = atomic_exchange(&held, 0);
    builds = most_held = served = 0;
}

/* Takes a domain and a count of signatures. Gives how many had a table. */
static void sign(void)
{
    uint64_t number = take_word(), with_table = 0;

    for (uint64_t count = take_word(); count > 0; count--)
        with_table += use(number);
    give_word(with_table);
}

/* Borrows a domain's table, or returns the one that is borrowed. Gives the number in it. */
static void lend(void)
{
    static struct dsa_cache_loan loan;
    const uint64_t number = take_word();
    const struct dsa_cache_key key = key_of(&number);
    const bool returning = loan.table != NULL;

    if (!returning && !dsa_cache_borrow(&loan, cache, &key))
        driver_fail("no table to borrow");
    give_word(*(const uint64_t *)loan.table);
    if (returning) {
        dsa_cache_return(&loan);
        loan.table = NULL;
    }
}

/* Signs in short bursts among a few domains, so that tables come and go while others use them. */
static void *work(void *seed)
{
    for (int burst = 0; burst < 4000; burst++)
        for (int number = rand_r(seed) % 12, left = rand_r(seed) % (4 * COST); left > 0; left--)
            use((uint64_t)number);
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

static void collide(void)
{
    colliding = true;
}

/* Takes the bytes that the allocator will give out in all. Gives the count of tables. */
static void ration(void)
{
    limit = take_word();
    give_word(in_tables / TABLE_SIZE);
}

/* Gives the count of builds, and the most bytes that tables ever held. */
static void totals(void)
{
    give_word(builds);
    give_word(most_held);
}

int main(void)
{
    static const struct command commands[] = {
        {"start", start},   {"sign", sign},     {"lend", lend},
        {"race", race},     {"reap", reap},     {"collide", collide},
        {"ration", ration}, {"totals", totals}, {NULL, NULL}};

    if (!CRYPTO_set_mem_functions(counted_malloc, NULL, counted_free))
        driver_fail("cannot count allocations");
    return driver_serve(commands);
}
