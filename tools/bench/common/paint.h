/* Measures stack by painting it. */
#ifndef BENCH_PAINT_H
#define BENCH_PAINT_H

#include <stddef.h>

/* The bytes from a call's return address down to the deepest one that it writes, at the worst
 * alignment. The function is called several times. */
size_t stack_used(void (*function)(void));

#endif
