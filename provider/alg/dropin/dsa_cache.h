/* The tables of the DSA domains that sign often. This is the module's only cache, and all that it
 * holds is public.
 *
 * A domain earns a table when its signatures have cost as much as building one would, so the worst
 * pattern of use about doubles the work. A table gives way only if it lay idle all that while: when
 * more domains are busy than fit, the first keep their tables and nothing is rebuilt.
 *
 * Tables must not starve the program. One is built only if memory is left beside it, and all are
 * freed when that is found to be no longer so.
 *
 * Nothing here waits or locks, so a process may fork at any moment. At worst the child cannot evict
 * a table that another thread was using or building. */
#ifndef PROVIDER_ALG_DROPIN_DSA_CACHE_H
#define PROVIDER_ALG_DROPIN_DSA_CACHE_H

#include "fastec/dsa.h"

enum {
    DSA_CACHE_SLOTS = 256,     /* tables at once */
    DSA_CACHE_TALLIES = 256,   /* domains without one whose signatures are counted at once */
    DSA_CACHE_PATIENCE = 4096, /* signatures before a build that failed or never ended is retried */
    DSA_CACHE_WATCH = 64, /* signatures from tables between two looks at the memory that is left */
};

struct dsa_cache;

struct dsa_cache_key {
    struct fastec_dsa_domain domain; /* well-formed */
    uint64_t tag;                    /* narrows the search; the whole domain decides */
};

/* A table that cannot be evicted until dsa_cache_return(). */
struct dsa_cache_loan {
    const struct fastec_dsa_table *table;
    struct dsa_cache_slot *slot;
};

struct dsa_cache_key dsa_cache_key_of(struct fastec_dsa_domain domain);

/* The tables, each with its copy of the domain, never take more than `capacity` bytes. */
struct dsa_cache *dsa_cache_new(const struct fastec_dsa *dsa, size_t capacity);

/* No other thread may be using the cache, which may be NULL. */
void dsa_cache_free(struct dsa_cache *cache);

/* Frees every table that is not on loan. */
void dsa_cache_shed(struct dsa_cache *cache);

/* Counts one signature, and builds the table if this one earns it. Returns whether there is one. */
bool dsa_cache_count(struct dsa_cache *cache, const struct dsa_cache_key *key);

/* Fails if the domain has no table. */
bool dsa_cache_borrow(struct dsa_cache_loan *loan, struct dsa_cache *cache,
                      const struct dsa_cache_key *key);

void dsa_cache_return(const struct dsa_cache_loan *loan);

#endif
