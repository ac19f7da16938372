#include "base/wipe.h"

#include <string.h>

void fastec_wipe(void *bytes, size_t len)
{
    memset(bytes, 0, len);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all")))
#endif
__attribute__((noinline)) void
fastec_wipe_stack(size_t len)
{
    fastec_wipe(__builtin_alloca(len), len);
}
