#include "table_tally.h"

#include <stddef.h>

/* A count jumps to WAITING when it is enough, and wraps to zero TALLY_PATIENCE uses later. The gap
 * keeps strangers from quickly wearing it down to where it would be enough again. */
enum { COUNT_MASK = 4 * TALLY_PATIENCE - 1, WAITING = 3 * TALLY_PATIENCE };

static bool replace(struct tally *tally, uint64_t before, uint64_t after)
{
    return atomic_compare_exchange_strong(&tally->word, &before, after);
}

/* Takes a count from each tally. Returns one that this has freed, or else TALLY_WAYS. */
static size_t wear_down(struct tally group[TALLY_WAYS], uint64_t words[TALLY_WAYS])
{
    size_t freed = TALLY_WAYS;

    for (size_t i = 0; i < TALLY_WAYS; i++) {
        if (!replace(&group[i], words[i], words[i] - 1))
            continue;
        words[i]--;
        if ((words[i] & COUNT_MASK) == 0)
            freed = i;
    }
    return freed;
}

struct tally *tally_count(struct tally group[TALLY_WAYS], uint64_t tag, uint64_t now,
                          unsigned enough)
{
    const uint64_t owner = tag & ~(uint64_t)COUNT_MASK;
    uint64_t words[TALLY_WAYS];
    size_t way = TALLY_WAYS;

    for (size_t i = 0; i < TALLY_WAYS; i++) {
        words[i] = atomic_load(&group[i].word);
        if ((words[i] & ~(uint64_t)COUNT_MASK) == owner) {
            way = i;
            break;
        }
        if ((words[i] & COUNT_MASK) == 0)
            way = i;
    }
    if (way == TALLY_WAYS)
        way = wear_down(group, words);
    if (way == TALLY_WAYS)
        return NULL;

    const uint64_t earlier = words[way] & COUNT_MASK;
    const bool earned = earlier == enough;

    if (!replace(&group[way], words[way], owner | (earned ? WAITING : (earlier + 1) & COUNT_MASK)))
        return NULL;
    if (earlier == enough / 2)
        atomic_store_explicit(&group[way].since, now, memory_order_relaxed);
    return earned ? &group[way] : NULL;
}

void tally_free(struct tally *tally)
{
    atomic_store(&tally->word, 0);
}
