/* The `trace` option: one line on standard error per operation. */
#ifndef PROVIDER_SUPPORT_TRACE_H
#define PROVIDER_SUPPORT_TRACE_H

#include "provider.h"

/* BY_TABLE is native too, from a table of the public key. */
enum route { NATIVE, BY_TABLE, FORWARDED };

/* Prepares the record of lines that `trace = once` needs, for OPENSSL_free(). */
bool trace_start(struct provider *provider);

void trace_line(const struct provider *provider, const char *operation, const char *algorithm,
                const char *group, enum route route);

/* `group` is a name where the algorithm has several, and otherwise empty. */
static inline void trace(const struct provider *provider, const char *operation,
                         const char *algorithm, const char *group, enum route route)
{
    if (provider->options.trace != TRACE_NO)
        trace_line(provider, operation, algorithm, group, route);
}

#endif
