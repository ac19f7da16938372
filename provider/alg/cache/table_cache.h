/* The tables of the DSA domains that sign often, and of the public keys that verify often. This is
 * the module's only cache. It holds no secret, but timing shows which tables it has.
 *
 * A table is built after uses that together cost a few times as much as the build, which bounds
 * what any sequence of keys can waste. Each successful use of a table extends its lease. It is
 * evicted only if the lease ended before the new subject became busy. So when more keys are busy
 * than fit, the first keep their tables and nothing is rebuilt.
 *
 * Tables must not starve the program. One is built only if memory is left beside it, and all are
 * freed when memory is found to be short. No call fails or raises an error.
 *
 * Nothing here waits or locks, so a process may fork at any moment. At worst the child cannot evict
 * a table that another thread was using or building. */
#ifndef PROVIDER_ALG_CACHE_TABLE_CACHE_H
#define PROVIDER_ALG_CACHE_TABLE_CACHE_H

#include "fastec/table.h"
#include "support/trace.h"

/* Each purpose has its own partition of the cache, with its own capacity. */
enum table_purpose { FOR_SIGNING, FOR_VERIFYING, TABLE_PURPOSES };

/* Set the first two members, and zero the rest. */
struct table_cache {
    const struct provider *provider;
    size_t capacities[TABLE_PURPOSES]; /* in bytes, for the tables and their index; 0 is off */
    _Atomic(struct partition *) partitions[TABLE_PURPOSES];
};

/* The public key or DSA domain that a table is for. Two are the same if their makers and their
 * names are. */
struct table_subject {
    const struct fastec_table_maker *maker; /* NULL if there can be no table */
    const void *base;                       /* the key or domain, as the maker takes it */
    const void *name;                       /* its whole value, as bytes */
    size_t name_len;
};

/* One use of a subject, from table_get() to table_put(). Only `table` is for the caller. */
struct table_ref {
    const void *table; /* NULL if there is none; otherwise valid until table_put() */

    struct table_cache *cache;
    enum table_purpose purpose;
    struct table_subject subject;
    struct slot *slot;
    uint64_t tag;
};

/* Looks the subject up. By itself this changes no count, lease or clock. */
struct table_ref table_get(struct table_cache *cache, enum table_purpose purpose,
                           struct table_subject subject);

static inline enum route table_route(const struct table_ref *ref)
{
    return ref->table != NULL ? BY_TABLE : NATIVE;
}

/* Ends the use. If it `counts`, it extends the lease of its table, or else counts towards one and
 * may build it. An invalid signature must not count: it costs its sender nothing, and would have
 * tables built, kept and evicted. */
void table_put(const struct table_ref *ref, bool counts);

/* Frees every table that is not in use. */
void table_cache_flush(struct table_cache *cache);

/* No other thread may be using the cache. */
void table_cache_release(struct table_cache *cache);

#endif
