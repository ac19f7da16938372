/* Counts the uses of subjects that have no table yet, in fixed memory and without a lock.
 *
 * A subject's tag picks one group of tallies. If none there is its own or free, each first loses a
 * count, after "Finding repeated elements". So a flood of strangers cannot displace a subject
 * that comes more often than they reach its group.
 *
 * Racing threads may lose a count, which only moves the moment of a build. */
#ifndef PROVIDER_ALG_CACHE_TABLE_TALLY_H
#define PROVIDER_ALG_CACHE_TABLE_TALLY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    TALLY_WAYS = 4,
    TALLY_PATIENCE = 4096, /* uses before a build that failed or never ended is earned again */
};

struct tally {
    _Atomic uint64_t word;  /* the upper bits of a tag, and a count; free if that is zero */
    _Atomic uint64_t since; /* when it got halfway: its first uses may lie far back */
};

/* Counts a use at the time `now`. If that takes the count above `enough`, returns the tally, and
 * does so for one thread only. `enough` must be below TALLY_PATIENCE. */
struct tally *tally_count(struct tally group[TALLY_WAYS], uint64_t tag, uint64_t now,
                          unsigned enough);

/* Without this, a tally that was returned runs on for TALLY_PATIENCE uses. */
void tally_free(struct tally *tally);

#endif
