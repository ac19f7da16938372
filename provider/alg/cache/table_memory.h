/* Where the cache's large blocks come from.
 *
 * malloc() keeps a freed block resident, and may reuse it only for the thread that allocated it. If
 * many threads evict and build tables, each one's arena can grow to the size of the whole cache. So
 * the blocks are mapped from the kernel, as malloc() itself maps larger ones. A host that gave
 * libcrypto an allocator of its own gets every request instead. */
#ifndef PROVIDER_ALG_CACHE_TABLE_MEMORY_H
#define PROVIDER_ALG_CACHE_TABLE_MEMORY_H

#include "provider.h"

struct table_memory {
    const struct provider *provider;
    bool mapped;
};

struct table_memory table_memory_choose(const struct provider *provider);

/* The bytes that a block of this size takes. */
size_t table_memory_size(const struct table_memory *memory, size_t size);

/* Aligned to 8 bytes. NULL on failure, which raises no error: the caller goes without a table. */
void *table_memory_allocate(const struct table_memory *memory, size_t size);

/* The block may be NULL. */
void table_memory_free(const struct table_memory *memory, void *block, size_t size);

/* The same for a block that is not NULL, but its pages also stop being resident if they are the
 * host's. The pages at its two ends are shared with other blocks, and stay. */
void table_memory_discard(const struct table_memory *memory, void *block, size_t size);

#endif
