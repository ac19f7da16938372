/* The tables of the DSA domains that sign often, and of the public keys that verify often. This is
 * the module's only cache, and all that it holds is public.
 *
 * A table is earned by uses that together cost a few times as much as its build, which bounds what
 * any sequence of keys can waste. Each use of a table extends its lease, and it gives way only to
 * a newcomer that earned half its own after the lease ran out. So when more keys are busy than fit,
 * the first keep their tables and nothing is rebuilt.
 *
 * Tables must not starve the program. One is built only if memory is left beside it, and all are
 * freed when that is found to be no longer so. No call fails or raises an error.
 *
 * Nothing here waits or locks, so a process may fork at any moment. At worst the child cannot evict
 * a table that another thread was using or building. */
#ifndef PROVIDER_ALG_CACHE_TABLE_CACHE_H
#define PROVIDER_ALG_CACHE_TABLE_CACHE_H

#include "fastec/table.h"
#include "support/trace.h"

/* Each purpose has a shelf, with a capacity of its own. */
enum table_purpose { FOR_SIGNING, FOR_VERIFYING, TABLE_PURPOSES };

/* Set the first two members, and zero the rest. */
struct table_cache {
    const struct provider *provider;
    size_t capacities[TABLE_PURPOSES]; /* in bytes, for the tables and all that finds them */
    _Atomic(struct shelf *) shelves[TABLE_PURPOSES];
};

/* What a table is of. Two subjects are the same if their makers and their names are. */
struct table_subject {
    const struct fastec_table_maker *maker; /* NULL if there can be no table */
    const void *base;                       /* for the maker */
    const void *name;                       /* the whole value of the base */
    size_t name_len;
};

/* One use of a subject. */
struct table_loan {
    const void *table; /* NULL if there is none; otherwise it stays until table_return() */

    struct table_cache *cache;
    enum table_purpose purpose;
    struct table_subject subject;
    struct slot *slot;
    uint64_t tag, time;
};

struct table_loan table_borrow(struct table_cache *cache, enum table_purpose purpose,
                               struct table_subject subject);

static inline enum route table_route(const struct table_loan *loan)
{
    return loan->table != NULL ? BY_TABLE : NATIVE;
}

/* Ends the use. If it had no table and `counts`, it goes towards one, and may build it. Only a use
 * that did all its work should count, or a sender could have tables built for nothing. */
void table_return(const struct table_loan *loan, bool counts);

/* Frees every table that is not on loan. */
void table_cache_shed(struct table_cache *cache);

/* No other thread may be using the cache. */
void table_cache_release(struct table_cache *cache);

#endif
