/* Runs a function on a painted stack that can be examined afterwards. For one thread.
 * It needs only the C library, so the core's tests and the benchmark use it too. */
#ifndef SUPPORT_STACK_H
#define SUPPORT_STACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The deepest byte may be written with either paint, so an exact measurement tries both. */
enum { STACK_SIZE = 1 << 18, STACK_PAINT = 0xa5, STACK_OTHER_PAINT = 0x5a };

extern uint8_t stack_memory[STACK_SIZE];

/* Paints stack_memory and calls the function there, `offset` bytes below the top. Every call starts
 * with the same registers, and nothing here touches a vector register after it. */
void stack_call(void (*function)(void), uint8_t paint, size_t offset);

/* How many bytes at the far end of a stack still have their paint. */
size_t stack_untouched(const uint8_t *stack, uint8_t paint);

/* Calls the function with STACK_PAINT, and aborts if it fails. Returns the bytes used. */
size_t stack_run(bool (*function)(void));

#endif
