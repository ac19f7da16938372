#include "paint.h"

#include "support.h"
#include "support/stack.h"

enum { ALIGNMENT_MAX = 64, ALIGNMENT_MIN = 16 };

static void (*volatile subject)(void);

/* Keeps a frame of its own, so that even an empty subject reaches deeper than the switch back. */
static void call_subject(void)
{
    subject();
    subject = NULL;
}

static size_t depth(void (*function)(void), size_t offset, uint8_t paint)
{
    subject = function;
    stack_call(call_subject, paint, offset);
    return STACK_SIZE - offset - stack_untouched(stack_memory, paint);
}

static void nothing(void)
{
}

size_t stack_used(void (*function)(void))
{
    static const uint8_t paints[] = {STACK_PAINT, STACK_OTHER_PAINT};
    size_t most = 0, least = 0;

    for (size_t shift = 0; shift < ALIGNMENT_MAX; shift += ALIGNMENT_MIN) {
        for (size_t i = 0; i < COUNT(paints); i++) {
            const size_t used = depth(function, shift, paints[i]);
            const size_t idle = depth(nothing, shift, paints[i]);

            most = used > most ? used : most;
            least = idle > least ? idle : least;
        }
    }
    return most - least + sizeof(void *);
}
