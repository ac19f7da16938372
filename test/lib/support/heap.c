#include "heap.h"

#include <execinfo.h>
#include <link.h>
#include <malloc.h>
#include <openssl/crypto.h>
#include <string.h>

#include "host.h"

static struct heap_hooks hooks;
static size_t in_use;

static void *watched_malloc(size_t size, const char *file, int line)
{
    (void)line;
    if (size == 0 || (hooks.refuse != NULL && hooks.refuse(file)))
        return NULL;

    void *block = malloc(size);

    REQUIRE(block != NULL);
    in_use++;
    if (hooks.allocated != NULL)
        hooks.allocated(block);
    return block;
}

static void watched_free(void *block, const char *file, int line)
{
    (void)line;
    if (block == NULL)
        return;
    in_use--;
    if (hooks.freeing != NULL)
        hooks.freeing(block, heap_block_size(block), file);
    free(block);
}

static void *watched_realloc(void *block, size_t size, const char *file, int line)
{
    void *moved = watched_malloc(size, file, line);

    if (moved != NULL && block != NULL)
        memcpy(moved, block, size < heap_block_size(block) ? size : heap_block_size(block));
    if (moved != NULL || size == 0)
        watched_free(block, file, line);
    return moved;
}

void heap_watch(struct heap_hooks chosen)
{
    hooks = chosen;
    REQUIRE(CRYPTO_set_mem_functions(watched_malloc, watched_realloc, watched_free));
}

size_t heap_block_size(void *block)
{
    return malloc_usable_size(block);
}

size_t heap_blocks_in_use(void)
{
    return in_use;
}

bool heap_is_ours(const char *file)
{
    return file != NULL && strncmp(file, "provider/", strlen("provider/")) == 0;
}

struct callers {
    void *addresses[48];
    int count;
};

static int holds_a_caller(struct dl_phdr_info *object, size_t size, void *arg)
{
    const struct callers *callers = arg;

    (void)size;
    if (strstr(object->dlpi_name, "fastec.so") == NULL)
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++)
        for (int j = 0; j < callers->count; j++)
            if ((uintptr_t)callers->addresses[j] - object->dlpi_addr - object->dlpi_phdr[i].p_vaddr
                < object->dlpi_phdr[i].p_memsz)
                return 1;
    return 0;
}

bool heap_module_is_calling(void)
{
    struct callers callers;

    callers.count = backtrace(callers.addresses, COUNT(callers.addresses));
    return dl_iterate_phdr(holds_a_caller, &callers) != 0;
}
