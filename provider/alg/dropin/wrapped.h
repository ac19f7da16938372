/* Keys of a type that the default provider also has, and which must behave just as its keys do.
 *
 * Such a key has two forms. Its twin is the default provider's key, which can answer anything. Its
 * native form is whatever the family needs to run its own code. The functions here are a complete
 * key manager that forwards to the twin, and then has the family refresh the native form. A family
 * may put shortcuts in front of them that leave the twin unmade until it is first needed. */
#ifndef PROVIDER_ALG_DROPIN_WRAPPED_H
#define PROVIDER_ALG_DROPIN_WRAPPED_H

#include "stock.h"
#include "trace.h"

struct wrapped_key;

struct wrapped_type {
    const char *name; /* the first name of the default provider's key manager */
    size_t size;      /* of the family's key, which starts with a struct wrapped_key */

    /* Refills the native form from a twin that is new or has changed. If the key is not one that
     * the family can accelerate, or memory is short, the native form is left empty. */
    void (*adopt)(struct wrapped_key *key, const struct stock *stock, void *twin);

    /* Empties the native form, wiping what is secret. */
    void (*clear)(struct wrapped_key *key);

    /* Exports a native form that has no twin yet, and calls nothing if it is empty. NULL for a
     * family without shortcuts. */
    OSSL_FUNC_keymgmt_export_fn *export;
};

struct wrapped_key {
    const struct wrapped_type *type; /* first in every kind of key */
    struct provider *provider;
    atomic_int references;
    _Atomic(void *) twin;
    bool adopted; /* whether the twin may hold more than the native form tells */
};

struct wrapped_generator {
    const struct wrapped_type *type;
    struct provider *provider;
    const struct stock *stock;
    void *twin; /* the default provider's generator */
};

void *wrapped_new(struct provider *provider, const struct wrapped_type *type);

/* Makes *slot, which may be NULL, a counted reference to the key, which may be NULL too. */
void wrapped_hold(struct wrapped_key **slot, struct wrapped_key *key);

/* The key's twin, made now if need be; any number of threads may ask at once. *stock gets the
 * functions that take it. */
void *wrapped_twin(const struct wrapped_key *key, const struct stock **stock);

/* Shows all of a twin to the callback, for a family's `adopt`. */
void wrapped_inspect(const struct stock *stock, void *twin, OSSL_CALLBACK *callback, void *arg);

/* Traces a forwarded operation, with the name of the key's group if it has one. */
void wrapped_trace(const struct wrapped_key *key, const char *operation, const char *algorithm);

OSSL_FUNC_keymgmt_free_fn wrapped_free;
OSSL_FUNC_keymgmt_dup_fn wrapped_dup;
OSSL_FUNC_keymgmt_has_fn wrapped_has;
OSSL_FUNC_keymgmt_match_fn wrapped_match;
OSSL_FUNC_keymgmt_validate_fn wrapped_validate;
OSSL_FUNC_keymgmt_import_fn wrapped_import;
OSSL_FUNC_keymgmt_export_fn wrapped_export;
OSSL_FUNC_keymgmt_get_params_fn wrapped_get_params;
OSSL_FUNC_keymgmt_set_params_fn wrapped_set_params;

const OSSL_PARAM *wrapped_gettable_params(struct provider *provider,
                                          const struct wrapped_type *type);
const OSSL_PARAM *wrapped_settable_params(struct provider *provider,
                                          const struct wrapped_type *type);

void *wrapped_gen_init(struct provider *provider, const struct wrapped_type *type, int selection,
                       const OSSL_PARAM params[]);
const OSSL_PARAM *wrapped_gen_settable_params(struct provider *provider,
                                              const struct wrapped_type *type);

OSSL_FUNC_keymgmt_gen_set_template_fn wrapped_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn wrapped_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn wrapped_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn wrapped_gen_cleanup;

#endif
