#include "registry.h"

#include <openssl/crypto.h>

#include "objects.h"
#include "support/error.h"

static const int operations[] = {OSSL_OP_KEYMGMT,   OSSL_OP_KEYEXCH, OSSL_OP_KEM,
                                 OSSL_OP_SIGNATURE, OSSL_OP_ENCODER, OSSL_OP_DECODER};

struct registry {
    size_t lengths[COUNT(operations)];
    OSSL_ALGORITHM *lists[COUNT(operations)]; /* each ends in zeros; NULL while they are counted */
    struct object_names objects[];            /* for each key type of the catalog */
};

/* COUNT(operations) if we have nothing for the operation. */
static size_t index_of(int operation)
{
    size_t i = 0;

    while (i < COUNT(operations) && operations[i] != operation)
        i++;
    return i;
}

static void add(struct registry *registry, int operation, OSSL_ALGORITHM entry)
{
    const size_t i = index_of(operation);

    if (entry.implementation == NULL)
        return;
    if (registry->lists[i] != NULL)
        registry->lists[i][registry->lengths[i]] = entry;
    registry->lengths[i]++;
}

static void add_operation(struct registry *registry, int operation, OSSL_ALGORITHM entry,
                          const struct operation *what, long release)
{
    entry.implementation = what->functions;
    if (what->names != NULL)
        entry.algorithm_names = what->names;
    if (release >= what->since)
        add(registry, operation, entry);
}

static void add_codecs(struct registry *registry, int operation, OSSL_ALGORITHM entry,
                       const struct key_codec *codec)
{
    for (; codec != NULL && codec->functions != NULL; codec++) {
        entry.property_definition = codec->properties;
        entry.implementation = codec->functions;
        add(registry, operation, entry);
    }
}

static void add_catalog(struct registry *registry, const struct provider *provider)
{
    const long release = provider->host.release;

    for (size_t i = 0; catalog[i] != NULL; i++) {
        const struct algorithm *type = catalog[i];
        const OSSL_ALGORITHM entry = {type->oid != NULL ? registry->objects[i].all : type->names,
                                      PROVIDER_PROPERTY, type->keymgmt, type->description};

        if (!algorithm_offered(type, provider))
            continue;
        add(registry, OSSL_OP_KEYMGMT, entry);
        add_operation(registry, OSSL_OP_KEYEXCH, entry, &type->keyexch, release);
        add_operation(registry, OSSL_OP_KEM, entry, &type->kem, release);
        add_operation(registry, OSSL_OP_SIGNATURE, entry, &type->signature, release);
        for (const struct operation *each = type->composites; each && each->functions; each++)
            add_operation(registry, OSSL_OP_SIGNATURE, entry, each, release);
        add_codecs(registry, OSSL_OP_ENCODER, entry, type->encoders);
        add_codecs(registry, OSSL_OP_DECODER, entry, type->decoders);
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
    for (size_t i = 0; i < COUNT(operations); i++) {
        registry->lists[i] =
            allocate(provider, (registry->lengths[i] + 1) * sizeof(OSSL_ALGORITHM));
        registry->lengths[i] = 0;
        if (registry->lists[i] == NULL)
            return false;
    }
    add_catalog(registry, provider);
    for (size_t i = 0; i < count; i++)
        if (catalog[i]->oid != NULL && algorithm_offered(catalog[i], provider))
            object_register(&registry->objects[i], provider, catalog[i]);
    return true;
}

void registry_free(struct registry *registry)
{
    for (size_t i = 0; registry != NULL && i < COUNT(operations); i++)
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
    const size_t i = index_of(operation_id);

    *no_store = 0;
    return i < COUNT(operations) ? provider->registry->lists[i] : NULL;
}
