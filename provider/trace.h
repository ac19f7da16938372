/* The `trace` option: one line on standard error per operation. */
#ifndef PROVIDER_TRACE_H
#define PROVIDER_TRACE_H

#include <stdio.h>

#include "provider.h"

enum route { NATIVE, FORWARDED };

/* `group` is the curve's name where the algorithm has several, and otherwise empty. */
static inline void trace(const struct provider *provider, const char *operation,
                         const char *algorithm, const char *group, enum route route)
{
    if (provider->options.trace)
        (void)fprintf(stderr, "fastec: %s %s%s%s %s\n", operation, algorithm, *group ? " " : "",
                      group, route == NATIVE ? "native" : "forwarded");
}

#endif
