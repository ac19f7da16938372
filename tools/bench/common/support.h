/* What the benchmark's programs share. Each is run by the `report` package, prints one JSON object
 * a line, and ends at the first failure. What they allocate lives until they end. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "fastec/backend.h"
#include "fastec/source.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

_Noreturn void fail(const char *problem);

static inline void require(bool condition, const char *problem)
{
    if (!condition)
        fail(problem);
}

/* Zeroed memory that starts a cache line. */
void *allocate(size_t size);

/* An argument that must be a number, not negative. */
double number_from(const char *text);

/* A repeatable stream of inputs, at next to no cost in time or stack. Not for real keys. */
void sample_bytes(void *out, size_t len);
extern const struct fastec_source sample_source;

/* Those that this value of the `backend` option allows. */
fastec_backends backends_from(const char *option);

/* Those that this CPU runs. */
fastec_backends all_backends(void);

/* The set of this one back end. Ends the program with status 77 if the CPU lacks it. */
fastec_backends require_backend(const char *name);

#endif
