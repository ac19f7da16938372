#include "registry.h"

#include <openssl/crypto.h>

#include "algorithm.h"
#include "error.h"
#include "structure.h"

static const int operations[] = {OSSL_OP_KEYMGMT,   OSSL_OP_KEYEXCH, OSSL_OP_KEM,
                                 OSSL_OP_SIGNATURE, OSSL_OP_ENCODER, OSSL_OP_DECODER};

struct registry {
    size_t stride;            /* from the list of one of `operations` to the next */
    OSSL_ALGORITHM entries[]; /* each list ends in zeros */
};

static OSSL_ALGORITHM *list_of(struct registry *registry, int operation)
{
    for (size_t i = 0; i < COUNT(operations); i++)
        if (operations[i] == operation)
            return registry->entries + i * registry->stride;
    return NULL;
}

static void add(struct registry *registry, int operation, const struct algorithm *algorithm,
                struct operation what, const char *properties)
{
    OSSL_ALGORITHM *entry = list_of(registry, operation);

    if (what.functions == NULL)
        return;
    while (entry->algorithm_names != NULL)
        entry++;
    *entry = (OSSL_ALGORITHM){what.names != NULL ? what.names : algorithm->names, properties,
                              what.functions, algorithm->description};
}

static size_t count_encoders(const struct algorithm *algorithm)
{
    size_t count = 0;

    while (algorithm->encoders != NULL && algorithm->encoders[count].functions != NULL)
        count++;
    return count;
}

static void add_key_files(struct registry *registry, const struct algorithm *algorithm)
{
    for (size_t i = 0, count = count_encoders(algorithm); i < count; i++)
        add(registry, OSSL_OP_ENCODER, algorithm,
            (struct operation){algorithm->encoders[i].functions, NULL},
            algorithm->encoders[i].properties);
    add(registry, OSSL_OP_DECODER, algorithm, (struct operation){algorithm->private_decoder, NULL},
        PROVIDER_PROPERTY ",input=der," PRIVATE_STRUCTURE);
    add(registry, OSSL_OP_DECODER, algorithm, (struct operation){algorithm->public_decoder, NULL},
        PROVIDER_PROPERTY ",input=der," PUBLIC_STRUCTURE);
}

/* libcrypto cuts an unknown OID's text short before it looks for a decoder, so ours need a name.
 * The table of objects is the process's, and another instance or the application may have been
 * there first: a failure is no reason to refuse the load. */
static void register_oid(const struct host *host, const struct algorithm *algorithm)
{
    host->set_error_mark(host->handle);
    if (host->obj_create(host->handle, algorithm->oid, algorithm->name, algorithm->name)
        && algorithm->signature.functions != NULL)
        host->obj_add_sigid(host->handle, algorithm->oid, "", algorithm->oid);
    host->pop_error_to_mark(host->handle);
}

bool registry_build(struct provider *provider)
{
    size_t stride = 1;

    /* A key type adds to a list its encoders, or two decoders, or one entry. */
    for (size_t i = 0; catalog[i] != NULL; i++)
        stride += 2 + count_encoders(catalog[i]);

    struct registry *registry =
        allocate(provider, sizeof *registry + COUNT(operations) * stride * sizeof(OSSL_ALGORITHM));

    if (registry == NULL)
        return false;
    registry->stride = stride;
    for (size_t i = 0; catalog[i] != NULL; i++) {
        const struct algorithm *algorithm = catalog[i];

        if (!algorithm_offered(algorithm, provider))
            continue;
        add(registry, OSSL_OP_KEYMGMT, algorithm, (struct operation){algorithm->keymgmt, NULL},
            PROVIDER_PROPERTY);
        add(registry, OSSL_OP_KEYEXCH, algorithm, algorithm->keyexch, PROVIDER_PROPERTY);
        add(registry, OSSL_OP_KEM, algorithm, algorithm->kem, PROVIDER_PROPERTY);
        add(registry, OSSL_OP_SIGNATURE, algorithm, algorithm->signature, PROVIDER_PROPERTY);
        add_key_files(registry, algorithm);
        if (algorithm->oid != NULL)
            register_oid(&provider->host, algorithm);
    }
    provider->registry = registry;
    return true;
}

void registry_free(struct registry *registry)
{
    OPENSSL_free(registry);
}

const OSSL_ALGORITHM *registry_query(void *provctx, int operation_id, int *no_store)
{
    const struct provider *provider = provctx;

    *no_store = 0;
    return list_of(provider->registry, operation_id);
}
