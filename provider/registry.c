#include "registry.h"

#include <openssl/crypto.h>

#include "objects.h"
#include "support/error.h"

enum { OPERATION_IDS = OSSL_OP_DECODER + 1 }; /* we offer none with a higher number */

struct registry {
    size_t lengths[OPERATION_IDS];
    /* Each ends in zeros. It is NULL if empty, and while counting. */
    OSSL_ALGORITHM *lists[OPERATION_IDS];
    struct object_names objects[]; /* for each algorithm of the catalog */
};

static void add(struct registry *registry, const struct operation *operation, const char *names,
                const char *description)
{
    if (registry->lists[operation->id] != NULL)
        registry->lists[operation->id][registry->lengths[operation->id]] = (OSSL_ALGORITHM){
            operation->names != NULL ? operation->names : names,
            operation->properties != NULL ? operation->properties : PROVIDER_PROPERTY,
            operation->functions, description};
    registry->lengths[operation->id]++;
}

static void add_catalog(struct registry *registry, const struct provider *provider)
{
    for (size_t i = 0; catalog[i] != NULL; i++) {
        const struct algorithm *algorithm = catalog[i];
        const char *names = algorithm->oid != NULL ? registry->objects[i].all : algorithm->names;

        for (size_t list = 0; list < OPERATION_LISTS_MAX && catalog_offers(provider, i); list++)
            for (const struct operation *each = algorithm->operations[list]; each && each->id;
                 each++)
                if (host_has(provider, each->needs) && !(provider->host.traits & each->lacks))
                    add(registry, each, names, algorithm->description);
    }
}

bool registry_build(struct provider *provider)
{
    size_t count = 0;

    while (catalog[count] != NULL)
        count++;

    struct registry *registry =
        allocate(provider, sizeof *registry + count * sizeof *registry->objects);

    provider->registry = registry;
    if (registry == NULL)
        return false;
    add_catalog(registry, provider);
    for (size_t i = 0; i < OPERATION_IDS; i++) {
        if (registry->lengths[i] == 0)
            continue;
        registry->lists[i] =
            allocate(provider, (registry->lengths[i] + 1) * sizeof(OSSL_ALGORITHM));
        registry->lengths[i] = 0;
        if (registry->lists[i] == NULL)
            return false;
    }
    add_catalog(registry, provider);
    for (size_t i = 0; i < count; i++)
        if (catalog[i]->oid != NULL && catalog_offers(provider, i))
            object_register(&registry->objects[i], provider, catalog[i]);
    return true;
}

void registry_free(struct registry *registry)
{
    for (size_t i = 0; registry != NULL && i < OPERATION_IDS; i++)
        OPENSSL_free(registry->lists[i]);
    OPENSSL_free(registry);
}

const char *registry_object_name(const struct provider *provider, size_t index)
{
    return provider->registry->objects[index].known_as;
}

const OSSL_ALGORITHM *registry_query(void *provctx, int operation_id, int *no_store)
{
    const struct provider *provider = provctx;

    *no_store = 0;
    return (unsigned)operation_id < OPERATION_IDS ? provider->registry->lists[operation_id] : NULL;
}
