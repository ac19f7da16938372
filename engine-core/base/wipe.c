#include "base/wipe.h"

#include <string.h>

#include "arch/cpu.h"

#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all")))
#endif
__attribute__((noinline)) void
fastec_wipe_stack(size_t len)
{
    void *below = __builtin_alloca(len);

    memset(below, 0, len);
    __asm__ volatile("" : : "r"(below) : "memory");
    fastec_cpu_wipe_registers();
}
