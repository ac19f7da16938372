#include "paint.h"

#include <string.h>
#include <ucontext.h>

#include "support.h"

enum { STACK_SIZE = 1 << 16, ALIGNMENT_MAX = 64, ALIGNMENT_MIN = 16 };

static void (*volatile subject)(void);

/* Keeps a frame of its own, so that even an empty subject reaches deeper than the switch back. */
static void call_subject(void)
{
    subject();
    subject = NULL;
}

static size_t depth(void (*function)(void), size_t size, uint8_t colour)
{
    static _Alignas(ALIGNMENT_MAX) uint8_t stack[STACK_SIZE];
    static ucontext_t caller, callee;

    memset(stack, colour, sizeof stack);
    require(getcontext(&callee) == 0, "cannot make a context");
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    callee.uc_link = &caller;
    subject = function;
    makecontext(&callee, call_subject, 0);
    require(swapcontext(&caller, &callee) == 0, "cannot switch stacks");

    size_t untouched = 0;

    while (untouched < size && stack[untouched] == colour)
        untouched++;
    require(untouched > 0, "the painted stack is too small");
    return size - untouched;
}

static void nothing(void)
{
}

size_t stack_used(void (*function)(void))
{
    /* Two colours, since the deepest byte may be written with either. */
    static const uint8_t colours[] = {0xa5, 0x5a};
    size_t most = 0, least = 0;

    for (size_t shift = 0; shift < ALIGNMENT_MAX; shift += ALIGNMENT_MIN) {
        for (size_t i = 0; i < COUNT(colours); i++) {
            const size_t used = depth(function, STACK_SIZE - shift, colours[i]);
            const size_t idle = depth(nothing, STACK_SIZE - shift, colours[i]);

            most = used > most ? used : most;
            least = idle > least ? idle : least;
        }
    }
    return most - least + sizeof(void *);
}
