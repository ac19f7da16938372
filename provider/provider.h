/* One loaded instance of the module. There is no global state: each library context that loads us
 * gets an instance of its own. After loading, only the atomic members change. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include <openssl/core_dispatch.h>
#include <openssl/crypto.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#include "compat.h"
#include "options.h"
#include "support/digest.h"

/* Every algorithm of ours has both. A program's own clause about `provider` replaces the config's,
 * but leaves one about the second property alone. */
#define NAME_PROPERTY "provider=fastec"
#define PREFERRED_NAME "fastec.preferred"
#define PREFERRED_PROPERTY PREFERRED_NAME "=yes"
#define PROVIDER_PROPERTY NAME_PROPERTY "," PREFERRED_PROPERTY

/* The query for the default provider, whatever the config prefers. */
#define STOCK_PROPERTY "provider=default,-" PREFERRED_NAME

/* One entry of a dispatch table, and the entry that ends it. */
#define DISPATCH(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}
#define DISPATCH_END {0, NULL}

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The services of the libcrypto that loaded us, which need not be the one that we are linked to. */
struct host {
    const OSSL_CORE_HANDLE *handle;
    unsigned traits; /* of its release: see compat.h */
    OSSL_FUNC_core_get_params_fn *get_params;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    OSSL_FUNC_core_set_error_mark_fn *set_error_mark;
    OSSL_FUNC_core_pop_error_to_mark_fn *pop_error_to_mark;
    OSSL_FUNC_core_obj_create_fn *obj_create;
    OSSL_FUNC_core_obj_add_sigid_fn *obj_add_sigid;
    OSSL_FUNC_CRYPTO_secure_malloc_fn *secure_malloc;
    OSSL_FUNC_CRYPTO_secure_clear_free_fn *secure_clear_free;
    OSSL_FUNC_CRYPTO_secure_allocated_fn *secure_allocated;
    OSSL_FUNC_BIO_read_ex_fn *read;
    OSSL_FUNC_BIO_write_ex_fn *write;
    OSSL_FUNC_BIO_ctrl_fn *control;
};

struct provider {
    struct host host;
    OSSL_LIB_CTX *libctx; /* where hashes, randomness and the default provider come from */
    bool owns_libctx;
    struct options options;
    struct catalog_state *catalog; /* what alg/ keeps */
    struct table_cache *tables;    /* a part of that, for keys of every kind */
    struct registry *registry;
    struct trace_record *traced;
    char build_info[160];
    _Atomic(EVP_MD *) digests[DIGEST_COUNT];
    _Atomic(struct stock *) stock; /* the default provider's tables that we have looked up */

    /* See support/copies.h and alg/dropin/forward/exports.h. */
    CRYPTO_THREAD_LOCAL freed_copies;
    bool has_freed_copies;
    _Atomic(OSSL_CALLBACK *) copying_callback;
};

/* Whether the host's release has all of these traits. */
static inline bool host_has(const struct provider *provider, unsigned traits)
{
    return (provider->host.traits & traits) == traits;
}

/* The entry of a dispatch table with this id, or else its last, whose function is NULL. */
static inline const OSSL_DISPATCH *dispatch_find(const OSSL_DISPATCH *table, int id)
{
    while (table->function_id != 0 && table->function_id != id)
        table++;
    return table;
}

static inline bool params_empty(const OSSL_PARAM params[])
{
    return params == NULL || params->key == NULL;
}

static inline bool param_is(const OSSL_PARAM *param, const char *name)
{
    return strcmp(param->key, name) == 0;
}

#endif
