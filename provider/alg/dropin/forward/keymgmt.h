/* The key manager of every drop-in type. Each function tries the type's shortcut, and otherwise
 * forwards the call to the key's twin. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_KEYMGMT_H
#define PROVIDER_ALG_DROPIN_FORWARD_KEYMGMT_H

#include "key.h"

/* For the start of an operation on one key or two, which may be NULL. Raises an error if libcrypto
 * has handed us a stale copy. */
static inline bool dropin_check_current(struct provider *provider, const struct dropin_key *a,
                                        const struct dropin_key *b)
{
    return copies_check(provider, a != NULL ? &a->mark : NULL, b != NULL ? &b->mark : NULL);
}

/* Call this before each use of a private half. If that is not trusted, raises `type->refusal`. */
bool dropin_check_private(const struct dropin_key *key);

/* Raises an error if stock would crash on verifying with this key. */
bool dropin_check_public(const struct dropin_key *key);

/* Traces a forwarded operation, with the name of the key's group if it has one. */
void dropin_trace(const struct dropin_key *key, const char *operation, const char *algorithm);

/* Sets SECURITY_CATEGORY to 0 (not post-quantum), if the release has that parameter. */
bool dropin_answer_category(const struct dropin_key *key, OSSL_PARAM *param);

void *dropin_keymgmt_new(struct provider *provider, const struct dropin_type *type);
const char *dropin_operation_name(const struct dropin_type *type, int operation);

OSSL_FUNC_keymgmt_load_fn dropin_load;
OSSL_FUNC_keymgmt_dup_fn dropin_dup;
OSSL_FUNC_keymgmt_has_fn dropin_has;
OSSL_FUNC_keymgmt_match_fn dropin_match;
OSSL_FUNC_keymgmt_validate_fn dropin_validate;
OSSL_FUNC_keymgmt_import_fn dropin_import;
OSSL_FUNC_keymgmt_export_fn dropin_export;
OSSL_FUNC_keymgmt_get_params_fn dropin_get_params;
OSSL_FUNC_keymgmt_set_params_fn dropin_set_params;

/* generator.c */

void *dropin_gen_init(struct provider *provider, const struct dropin_type *type, int selection,
                      const OSSL_PARAM params[]);

OSSL_FUNC_keymgmt_gen_set_template_fn dropin_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn dropin_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn dropin_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn dropin_gen_cleanup;

int dropin_gen_get_params(void *genctx, OSSL_PARAM params[]);

/* Defines the dispatch table `id`. OpenSSL tells the functions here nothing about the type. */
#define DROPIN_KEYMGMT(id, type)                                                                   \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return dropin_keymgmt_new(provctx, &(type));                                               \
    }                                                                                              \
    static void *id##_gen_init(void *provctx, int selection, const OSSL_PARAM params[])            \
    {                                                                                              \
        return dropin_gen_init(provctx, &(type), selection, params);                               \
    }                                                                                              \
    static const OSSL_PARAM *id##_types(int selection)                                             \
    {                                                                                              \
        return stock_import_types(&(type).keymgmt, selection);                                     \
    }                                                                                              \
    static const OSSL_PARAM *id##_gettable(void *provctx)                                          \
    {                                                                                              \
        return stock_list_fixed(provctx, &(type).keymgmt, OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS);      \
    }                                                                                              \
    static const OSSL_PARAM *id##_settable(void *provctx)                                          \
    {                                                                                              \
        return stock_list_fixed(provctx, &(type).keymgmt, OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS);      \
    }                                                                                              \
    static const char *id##_operation_name(int operation)                                          \
    {                                                                                              \
        return dropin_operation_name(&(type), operation);                                          \
    }                                                                                              \
    STOCK_LIST(id##_gen_gettable, (type).keymgmt, KEYMGMT_GEN_GETTABLE_PARAMS)                     \
    STOCK_LIST(id##_gen_settable, (type).keymgmt, KEYMGMT_GEN_SETTABLE_PARAMS)                     \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(KEYMGMT_NEW, id##_new),                                                           \
        DISPATCH(KEYMGMT_LOAD, dropin_load),                                                       \
        DISPATCH(KEYMGMT_FREE, dropin_free),                                                       \
        DISPATCH(KEYMGMT_DUP, dropin_dup),                                                         \
        DISPATCH(KEYMGMT_HAS, dropin_has),                                                         \
        DISPATCH(KEYMGMT_MATCH, dropin_match),                                                     \
        DISPATCH(KEYMGMT_VALIDATE, dropin_validate),                                               \
        DISPATCH(KEYMGMT_IMPORT, dropin_import),                                                   \
        DISPATCH(KEYMGMT_IMPORT_TYPES, id##_types),                                                \
        DISPATCH(KEYMGMT_EXPORT, dropin_export),                                                   \
        DISPATCH(KEYMGMT_EXPORT_TYPES, id##_types),                                                \
        DISPATCH(KEYMGMT_GET_PARAMS, dropin_get_params),                                           \
        DISPATCH(KEYMGMT_GETTABLE_PARAMS, id##_gettable),                                          \
        DISPATCH(KEYMGMT_SET_PARAMS, dropin_set_params),                                           \
        DISPATCH(KEYMGMT_SETTABLE_PARAMS, id##_settable),                                          \
        DISPATCH(KEYMGMT_GEN_INIT, id##_gen_init),                                                 \
        DISPATCH(KEYMGMT_GEN_SET_TEMPLATE, dropin_gen_set_template),                               \
        DISPATCH(KEYMGMT_GEN_SET_PARAMS, dropin_gen_set_params),                                   \
        DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, id##_gen_settable),                                  \
        DISPATCH(KEYMGMT_GEN_GET_PARAMS, dropin_gen_get_params),                                   \
        DISPATCH(KEYMGMT_GEN_GETTABLE_PARAMS, id##_gen_gettable),                                  \
        DISPATCH(KEYMGMT_GEN, dropin_gen),                                                         \
        DISPATCH(KEYMGMT_GEN_CLEANUP, dropin_gen_cleanup),                                         \
        DISPATCH(KEYMGMT_QUERY_OPERATION_NAME, id##_operation_name),                               \
        DISPATCH_END,                                                                              \
    };

#endif
