/* Makes the catalog known to libcrypto: a list of algorithms for each operation, and our OIDs. */
#ifndef PROVIDER_REGISTRY_H
#define PROVIDER_REGISTRY_H

#include "provider.h"

bool registry_build(struct provider *provider);
void registry_free(struct registry *registry);

/* The name by which libcrypto finds the OID of the key type at this index of the catalog. */
const char *registry_object_name(const struct provider *provider, size_t index);

OSSL_FUNC_provider_query_operation_fn registry_query;

#endif
