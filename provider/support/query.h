/* Property queries that programs pass to our operations. */
#ifndef PROVIDER_SUPPORT_QUERY_H
#define PROVIDER_SUPPORT_QUERY_H

#include "provider.h"

/* A copy for OPENSSL_free(), without the clauses that select fastec. Those are meant for the
 * signature, and would find no digest. */
char *query_without_us(const struct provider *provider, const char *query);

#endif
