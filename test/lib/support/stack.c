#include "stack.h"

#include <string.h>
#include <ucontext.h>

#include "host.h"

_Alignas(4096) uint8_t stack_memory[STACK_SIZE];

static bool (*current)(void);

static void call(void)
{
    REQUIRE(current());
}

size_t stack_untouched(const uint8_t *stack)
{
    size_t count = 0;

    while (stack[count] == STACK_PAINT)
        count++;
    return count;
}

size_t stack_run(bool (*function)(void))
{
    static ucontext_t inside, outside;

    memset(stack_memory, STACK_PAINT, STACK_SIZE);
    current = function;
    getcontext(&inside);
    inside.uc_stack = (stack_t){.ss_sp = stack_memory, .ss_size = STACK_SIZE};
    inside.uc_link = &outside;
    makecontext(&inside, call, 0);
    swapcontext(&outside, &inside);
    return STACK_SIZE - stack_untouched(stack_memory);
}
