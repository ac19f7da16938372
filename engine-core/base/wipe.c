#include "base/wipe.h"

#include "fastec/source.h"

__attribute__((noinline)) void fastec_wipe_stack(size_t len)
{
    void *below = __builtin_alloca(len);

    memset(below, 0, len);
    __asm__ volatile("" : : "r"(below) : "memory");
}

bool fastec_call_and_wipe(bool (*function)(void *state), void *state)
{
    /* Not even a link-time optimiser may move the function's frame into this one. */
    __asm__("" : "+r"(function));
    return WIPED_TO(FASTEC_CALLBACK_STACK, function(state));
}
