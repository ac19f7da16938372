/* Makes the catalog known to libcrypto: a list of algorithms for each operation, and our OIDs. */
#ifndef PROVIDER_REGISTRY_H
#define PROVIDER_REGISTRY_H

#include "provider.h"

bool registry_build(struct provider *provider);
void registry_free(struct registry *registry);

OSSL_FUNC_provider_query_operation_fn registry_query;

#endif
