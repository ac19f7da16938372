#include "use_counter.h"

#include <errno.h>
#include <stddef.h>
#include <sys/random.h>

/* A count that qualifies jumps to BUILDING, and wraps to zero COUNTER_RETRY uses later. The gap
 * keeps other subjects from quickly decrementing it to where it could qualify again. */
enum { COUNT_MASK = 4 * COUNTER_RETRY - 1, BUILDING = 3 * COUNTER_RETRY };

/* Asks the kernel each time. A generator of our own would repeat itself in forked workers, and the
 * host's takes locks and may be a seeded one that we must not advance. False if the kernel
 * refuses. */
static bool one_chance_in(unsigned odds)
{
    if (odds <= 1)
        return true;

    const int saved_errno = errno;
    uint32_t random;
    const bool drawn = getrandom(&random, sizeof random, GRND_NONBLOCK) == sizeof random;

    errno = saved_errno;
    return drawn && (uint64_t)random * odds >> 32 == 0;
}

static bool replace(struct use_counter *counter, uint64_t before, uint64_t after)
{
    return atomic_compare_exchange_strong(&counter->word, &before, after);
}

/* Returns the way of a counter that this has freed, or else COUNTER_WAYS. */
static size_t decrement_all(struct use_counter set[COUNTER_WAYS], uint64_t words[COUNTER_WAYS])
{
    size_t freed = COUNTER_WAYS;

    for (size_t i = 0; i < COUNTER_WAYS; i++) {
        if (!replace(&set[i], words[i], words[i] - 1))
            continue;
        words[i]--;
        if ((words[i] & COUNT_MASK) == 0)
            freed = i;
    }
    return freed;
}

struct use_counter *counter_increment(struct use_counter set[COUNTER_WAYS], uint64_t tag,
                                      uint64_t now, struct threshold threshold)
{
    const uint64_t owner = tag & ~(uint64_t)COUNT_MASK;
    uint64_t words[COUNTER_WAYS];
    size_t way = COUNTER_WAYS;

    for (size_t i = 0; i < COUNTER_WAYS; i++) {
        words[i] = atomic_load(&set[i].word);
        if ((words[i] & ~(uint64_t)COUNT_MASK) == owner) {
            way = i;
            break;
        }
        if ((words[i] & COUNT_MASK) == 0)
            way = i;
    }
    if (way == COUNTER_WAYS)
        way = decrement_all(set, words);
    if (way == COUNTER_WAYS)
        return NULL;

    const uint64_t earlier = words[way] & COUNT_MASK;
    const bool qualifies =
        earlier >= threshold.minimum && earlier < COUNTER_RETRY && one_chance_in(threshold.odds);
    const uint64_t count = qualifies ? BUILDING : (earlier + 1) & COUNT_MASK;

    if (!replace(&set[way], words[way], owner | count))
        return NULL;
    if (earlier == threshold.minimum / 2)
        atomic_store_explicit(&set[way].busy_since, now, memory_order_relaxed);
    return qualifies ? &set[way] : NULL;
}

void counter_free(struct use_counter *counter)
{
    atomic_store(&counter->word, 0);
}
