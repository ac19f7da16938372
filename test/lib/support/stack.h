/* Running a function on a stack that can be examined afterwards. For one thread. */
#ifndef SUPPORT_STACK_H
#define SUPPORT_STACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STACK_SIZE = 1 << 18, STACK_PAINT = 0xa5 };

extern uint8_t stack_memory[STACK_SIZE];

/* Paints stack_memory and runs the function there, which must succeed. Returns the bytes used. */
size_t stack_run(bool (*function)(void));

/* How many bytes at the far end of a stack still have their paint. */
size_t stack_untouched(const uint8_t *stack);

#endif
