/* A view of libcrypto's allocator, through which the module allocates too. For one thread. */
#ifndef SUPPORT_HEAP_H
#define SUPPORT_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* Each may be NULL. `file` is the source file that asked. */
struct heap_hooks {
    bool (*refuse)(const char *file);
    void (*allocated)(void *block);
    void (*freeing)(void *block, size_t size, const char *file);
};

/* Must come before any other use of libcrypto. */
void heap_watch(struct heap_hooks chosen);

size_t heap_block_size(void *block);
size_t heap_blocks_in_use(void);

/* Whether this is a source file of the module. */
bool heap_is_ours(const char *file);

/* Whether the module is among the callers of this function. */
bool heap_module_is_calling(void);

#endif
