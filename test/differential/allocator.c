/* A host's allocator for libcrypto. Its blocks are aligned to 8 bytes and never to 16, as some
 * servers' are, and those in use can be searched. For one thread. */
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

struct block {
    struct block *next, *previous;
    size_t size;
    unsigned char bytes[];
};

_Static_assert(sizeof(struct block) % 16 == 8, "malloc() aligns the header, not the bytes");

static struct block in_use = {&in_use, &in_use, 0};

static void *allocate(size_t size, const char *file, int line)
{
    struct block *block = size > 0 ? calloc(1, sizeof *block + size) : NULL;

    (void)file;
    (void)line;
    if (block == NULL)
        return NULL;
    *block = (struct block){in_use.next, &in_use, size};
    in_use.next = block->next->previous = block;
    return block->bytes;
}

static void release(void *bytes, const char *file, int line)
{
    (void)file;
    (void)line;
    if (bytes == NULL)
        return;

    struct block *block = (struct block *)bytes - 1;

    block->previous->next = block->next;
    block->next->previous = block->previous;
    free(block);
}

static void *resize(void *old, size_t size, const char *file, int line)
{
    const size_t old_size = old != NULL ? ((struct block *)old - 1)->size : 0;
    void *bytes = allocate(size, file, line);

    if (bytes != NULL && old != NULL)
        memcpy(bytes, old, size < old_size ? size : old_size);
    if (bytes != NULL || size == 0)
        release(old, file, line);
    return bytes;
}

EXPORTED int allocator_install(void);
EXPORTED int allocator_holds(const void *bytes, size_t len);

/* Must come before any other use of libcrypto. */
int allocator_install(void)
{
    return CRYPTO_set_mem_functions(allocate, resize, release);
}

int allocator_holds(const void *bytes, size_t len)
{
    for (const struct block *block = in_use.next; block != &in_use; block = block->next)
        if (block->size >= len && memmem(block->bytes, block->size, bytes, len) != NULL)
            return 1;
    return 0;
}
