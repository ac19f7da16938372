/* The provider's cache of tables, over stand-ins for the core that count their builds.
 *
 * A base here is a number. Its table is TABLE_SIZE bytes that start with that number, to which the
 * second of two makers adds OTHER. */
#include <openssl/crypto.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "alg/cache/table_cache.h"
#include "alg/cache/table_tally.h"
#include "driver.h"

enum {
    TABLE_SIZE = 100000,
    SCRATCH_SIZE = 500,
    COST = 3,
    INVALID = 0xbad,
    FORKING = 0xf0c,
    OTHER = 1 << 30,
    THREADS = 8
};

static struct table_cache cache;
static enum table_purpose purpose;
static atomic_size_t builds, held, in_tables, most_held, served;
static size_t limit = SIZE_MAX;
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
    size_t size;

    (void)file;
    (void)line;
    if (memory == NULL)
        return;
    memcpy(&size, (max_align_t *)memory - 1, sizeof size);
    if (is_table(size)) {
        OPENSSL_cleanse(memory, sizeof(max_align_t) * 4);
        in_tables -= size;
    }
    atomic_fetch_sub(&held, size);
    free((max_align_t *)memory - 1);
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
static struct table_loan borrow(const uint64_t *number, uint64_t *name)
{
    static const struct fastec_table_maker makers[] = {{COST, SCRATCH_SIZE, table_size, build},
                                                       {COST, SCRATCH_SIZE, table_size, build}};

    *name = *number & ~(uint64_t)OTHER;
    return table_borrow(
        &cache, purpose,
        (struct table_subject){&makers[*name != *number], number, name, sizeof *name});
}

/* Returns whether the use had a table. */
static bool use(uint64_t number, bool counts)
{
    uint64_t name;
    const struct table_loan loan = borrow(&number, &name);

    for (int look = 0; loan.table != NULL && look < 50; look++)
        if (*(const volatile uint64_t *)loan.table != number)
            driver_fail("the table is not, or no longer, this number's");
    table_return(&loan, counts);
    served += loan.table != NULL;
    return loan.table != NULL;
}

static void in_child(void)
{
    for (int i = 0; i < 2 * TALLY_PATIENCE; i++)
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

/* Borrows a number's table, or returns the one that is borrowed. Gives the number in it. */
static void lend(void)
{
    static struct table_loan loan;
    static uint64_t number, name;
    const bool returning = loan.table != NULL;

    number = take_word();
    if (!returning)
        loan = borrow(&number, &name);
    if (loan.table == NULL)
        driver_fail("no table to borrow");
    give_word(*(const uint64_t *)loan.table);
    if (returning) {
        table_return(&loan, true);
        loan.table = NULL;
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
static void ration(void)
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

int main(void)
{
    static const struct command commands[] = {
        {"start", start},   {"succeed", succeed}, {"fail", fail}, {"flood", flood},
        {"lend", lend},     {"race", race},       {"reap", reap}, {"ration", ration},
        {"totals", totals}, {NULL, NULL}};

    if (!CRYPTO_set_mem_functions(counted_malloc, NULL, counted_free))
        driver_fail("cannot count allocations");
    return driver_serve(commands);
}
