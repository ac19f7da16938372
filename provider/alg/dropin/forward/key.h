/* Keys of a type that the default provider also has, and which must behave just as its keys do.
 *
 * Such a key has two forms. Its twin is the default provider's key, which can answer anything. Its
 * native form is whatever the family needs to run its own code. The functions here are a complete
 * key manager that forwards to the twin, and then has the family refresh the native form. A family
 * may put shortcuts in front of them that leave the twin unmade until it is first needed. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_KEY_H
#define PROVIDER_ALG_DROPIN_FORWARD_KEY_H

#include "support/trace.h"
#include "twin.h"

/* A context answers 1 if fastec does its work, and 0 if it forwards. */
#define PARAM_NATIVE "fastec-native"

struct wrapped_type {
    const char *name; /* the first name of the default provider's key manager */
    size_t size;      /* of the family's key, which starts with a struct wrapped_key */

    /* Whether a native form with a private half is complete, so that the key can do without a twin.
     * That is for a type whose twin would hold the private half outside the secure heap. */
    bool sheds_twins;

    /* Fills the empty native form from a twin. If the key is not one that the family can take, or
     * memory is short, the native form is left empty. */
    void (*adopt)(struct wrapped_key *key, const struct twin *twin);

    /* Empties the family's part of the native form. */
    void (*clear)(struct wrapped_key *key);

    /* Exports a native form that has no twin, and calls nothing if it is empty. */
    OSSL_FUNC_keymgmt_export_fn *export;

    /* The name of the key's group if the native form tells it, or NULL. NULL itself for a type
     * whose groups have no names. */
    const char *(*group_name)(const struct wrapped_key *key);
};

struct wrapped_key {
    const struct wrapped_type *type; /* first in every kind of key */
    struct provider *provider;
    atomic_int references;
    _Atomic(void *) twin;
    bool adopted; /* whether the twin may hold more than the native form tells */

    /* The private half of the native form, in secure memory, or NULL. */
    uint8_t *private_key;
    size_t private_len;
};

void *wrapped_new(struct provider *provider, const struct wrapped_type *type);

/* Makes *slot, which may be NULL, a counted reference to the key, which may be NULL too. */
void wrapped_hold(struct wrapped_key **slot, struct wrapped_key *key);

/* A key around a twin that the default provider has just made. NULL if that is NULL. */
void *wrapped_around(struct provider *provider, const struct wrapped_type *type,
                     const struct stock *stock, void *twin);

/* Gives the native form room for a private half. */
bool wrapped_reserve_private(struct wrapped_key *key, size_t len);

/* Empties the native form, wiping what is secret. */
void wrapped_clear(struct wrapped_key *key);

/* Answers SECURITY_CATEGORY for a key that a quantum computer breaks, in a release that has it. */
bool wrapped_answer_category(const struct wrapped_key *key, OSSL_PARAM *param);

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

#endif
