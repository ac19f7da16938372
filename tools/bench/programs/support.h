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

/* Zeroed memory. */
void *allocate(size_t size);

/* An argument that must be a number, not negative. */
double number_from(const char *text);

/* A repeatable stream of inputs, at next to no cost in time or stack. Not for real keys. */
void sample_bytes(void *out, size_t len);
extern const struct fastec_source sample_source;

fastec_features cpu_features(void);

/* Ends the program with status 77 unless the module would run these prime-field kernels here. */
void require_kernels(const char *kernels);

#endif
