/* Compares each wipe with the stack that its operation really used.
 *
 * The linker routes fastec_wipe_stack() to a stand-in that only notes how far it would reach.
 * Prints each operation with the depth that it touched and the depth of its wipe, in bytes. */
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "driver.h"
#include "secrets.h"

void note_wipe(size_t len) __asm__("__wrap_fastec_wipe_stack");

static uint8_t stack[1 << 17];
static fastec_status (*current)(void);
static size_t wiped;

void note_wipe(size_t len)
{
    wiped = (size_t)(stack + sizeof stack - (uint8_t *)__builtin_frame_address(0)) + len;
}

static void call(void)
{
    if (current() != FASTEC_OK)
        driver_fail("an operation failed");
}

static size_t touched(uint8_t colour)
{
    static ucontext_t inside, outside;

    memset(stack, colour, sizeof stack);
    getcontext(&inside);
    inside.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    inside.uc_link = &outside;
    makecontext(&inside, call, 0);
    swapcontext(&outside, &inside);

    const uint8_t *end = stack;

    while (*end == colour)
        end++;
    return (size_t)(stack + sizeof stack - end);
}

static void run(const char *name, fastec_status (*operation)(void))
{
    current = operation;
    wiped = 0;
    secrets_fill(1);

    /* Two colours, since the deepest byte may be written with either. */
    const size_t first = touched(0xa5), second = touched(0x5a);

    printf("%s %zu %zu\n", name, first > second ? first : second, wiped);
}

int main(void)
{
    secrets_visit(run);
    return 0;
}
