/* Counts the uses of subjects that have no table yet, in fixed memory and without a lock.
 *
 * A subject's tag picks one set of counters. If none there is its own or free, all are decremented,
 * after "Finding repeated elements". So a flood of one-time keys cannot displace a subject that
 * comes more often than they reach its set.
 *
 * Racing threads may lose a count, which only moves the moment of a build. */
#ifndef PROVIDER_ALG_CACHE_USE_COUNTER_H
#define PROVIDER_ALG_CACHE_USE_COUNTER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    COUNTER_WAYS = 4,
    COUNTER_RETRY = 4096, /* uses before a build that failed or never ended is tried again */
};

struct use_counter {
    _Atomic uint64_t word; /* the upper bits of a tag, and a count; free if the count is zero */
    /* The time when the count was half the minimum. The first use may lie too far back to show
     * since when the subject has been busy. */
    _Atomic uint64_t busy_since;
};

/* When a subject qualifies for a table: never in its first `minimum` uses, and then at each use
 * with a chance of one in `odds`. The minimum must be below COUNTER_RETRY. */
struct threshold {
    unsigned minimum, odds;
};

/* Counts a use at the time `now`. If the subject now qualifies, returns its counter, to one thread
 * only. It cannot qualify again until counter_free(), or for COUNTER_RETRY uses. */
struct use_counter *counter_increment(struct use_counter set[COUNTER_WAYS], uint64_t tag,
                                      uint64_t now, struct threshold threshold);

void counter_free(struct use_counter *counter);

#endif
