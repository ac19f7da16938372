#include "stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

_Alignas(4096) uint8_t stack_memory[STACK_SIZE];

static bool (*current)(void);

static void require(bool condition, const char *message)
{
    if (!condition) {
        fprintf(stderr, "%s\n", message);
        abort();
    }
}

void stack_call(void (*function)(void), uint8_t paint, size_t offset)
{
    static ucontext_t first, inside, outside;
    static bool started;

    require(started || getcontext(&first) == 0, "cannot make a context");
    started = true;
    memset(stack_memory, paint, STACK_SIZE);
    inside = first;
    inside.uc_stack = (stack_t){.ss_sp = stack_memory, .ss_size = STACK_SIZE - offset};
    inside.uc_link = &outside;
    makecontext(&inside, function, 0);
    require(swapcontext(&outside, &inside) == 0, "cannot switch stacks");
}

size_t stack_untouched(const uint8_t *stack, uint8_t paint)
{
    size_t count = 0;

    while (stack[count] == paint)
        count++;
    return count;
}

static void call_current(void)
{
    require(current(), "the function on the painted stack failed");
}

size_t stack_run(bool (*function)(void))
{
    current = function;
    stack_call(call_current, STACK_PAINT, 0);
    return STACK_SIZE - stack_untouched(stack_memory, STACK_PAINT);
}
