#include "table_memory.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/error.h"

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

struct table_memory table_memory_choose(const struct provider *provider)
{
    CRYPTO_malloc_fn allocator;

    CRYPTO_get_mem_functions(&allocator, NULL, NULL);
    return (struct table_memory){provider, .mapped = allocator == CRYPTO_malloc};
}

size_t table_memory_size(const struct table_memory *memory, size_t size)
{
    return memory->mapped ? size + (-size & (page_size() - 1)) : size;
}

void *table_memory_allocate(const struct table_memory *memory, size_t size)
{
    void *block;

    if (memory->mapped) {
        block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return block != MAP_FAILED ? block : NULL;
    }
    errors_hold(memory->provider);
    block = OPENSSL_malloc(size);
    errors_drop(memory->provider);
    return block;
}

void table_memory_free(const struct table_memory *memory, void *block, size_t size)
{
    if (!memory->mapped)
        OPENSSL_free(block);
    else if (block != NULL)
        munmap(block, size);
}

/* glibc's free() gives the same advice, and sshd's sandbox allows it. Failure is harmless. */
void table_memory_discard(const struct table_memory *memory, void *block, size_t size)
{
    const int saved_errno = errno;
    const size_t page = page_size(), head = -(uintptr_t)block & (page - 1);

    if (!memory->mapped && size >= head + page)
        madvise((char *)block + head, (size - head) & -page, MADV_DONTNEED);
    table_memory_free(memory, block, size);
    errno = saved_errno;
}
