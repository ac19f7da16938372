#include "base/wipe.h"

#include <string.h>

__attribute__((noinline)) void fastec_wipe_stack(size_t len)
{
    void *below = __builtin_alloca(len);

    memset(below, 0, len);
    __asm__ volatile("" : : "r"(below) : "memory");
}
