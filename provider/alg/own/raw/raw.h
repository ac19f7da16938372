/* OpenSSL's operations on raw keys, each written once for every raw key type. */
#ifndef PROVIDER_ALG_OWN_RAW_RAW_H
#define PROVIDER_ALG_OWN_RAW_RAW_H

#include "key.h"
#include "key_file.h"

/* A key manager's table is two constructors, which call raw_key_new() and raw_gen_init(), and
 * RAW_KEYMGMT_FUNCTIONS. */
void *raw_gen_init(struct provider *provider, const struct raw_type *type, int selection,
                   const OSSL_PARAM params[]);

OSSL_FUNC_keymgmt_gen_set_params_fn raw_gen_set_params;
OSSL_FUNC_keymgmt_gen_settable_params_fn raw_gen_settable_params;
OSSL_FUNC_keymgmt_gen_fn raw_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn raw_gen_cleanup;
OSSL_FUNC_keymgmt_free_fn raw_free;
OSSL_FUNC_keymgmt_dup_fn raw_dup;
OSSL_FUNC_keymgmt_has_fn raw_has;
OSSL_FUNC_keymgmt_match_fn raw_match;
OSSL_FUNC_keymgmt_validate_fn raw_validate;
OSSL_FUNC_keymgmt_import_fn raw_import;
OSSL_FUNC_keymgmt_export_fn raw_export;
OSSL_FUNC_keymgmt_import_types_fn raw_key_types;
OSSL_FUNC_keymgmt_get_params_fn raw_get_params;
OSSL_FUNC_keymgmt_gettable_params_fn raw_gettable_params;
OSSL_FUNC_keymgmt_set_params_fn raw_set_params;
OSSL_FUNC_keymgmt_settable_params_fn raw_settable_params;

// clang-format off
#define RAW_KEYMGMT_FUNCTIONS                                                                      \
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, raw_gen_set_params),                                          \
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, raw_gen_settable_params),                                \
    DISPATCH(KEYMGMT_GEN, raw_gen),                                                                \
    DISPATCH(KEYMGMT_GEN_CLEANUP, raw_gen_cleanup),                                                \
    DISPATCH(KEYMGMT_LOAD, raw_load),                                                              \
    DISPATCH(KEYMGMT_FREE, raw_free),                                                              \
    DISPATCH(KEYMGMT_DUP, raw_dup),                                                                \
    DISPATCH(KEYMGMT_HAS, raw_has),                                                                \
    DISPATCH(KEYMGMT_MATCH, raw_match),                                                            \
    DISPATCH(KEYMGMT_VALIDATE, raw_validate),                                                      \
    DISPATCH(KEYMGMT_IMPORT, raw_import),                                                          \
    DISPATCH(KEYMGMT_IMPORT_TYPES, raw_key_types),                                                 \
    DISPATCH(KEYMGMT_EXPORT, raw_export),                                                          \
    DISPATCH(KEYMGMT_EXPORT_TYPES, raw_key_types),                                                 \
    DISPATCH(KEYMGMT_GET_PARAMS, raw_get_params),                                                  \
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, raw_gettable_params),                                        \
    DISPATCH(KEYMGMT_SET_PARAMS, raw_set_params),                                                  \
    DISPATCH(KEYMGMT_SETTABLE_PARAMS, raw_settable_params),                                        \
    DISPATCH_END
// clang-format on

/* Accepts no `group` parameter, or one that gives this name. */
bool raw_check_group(const struct provider *provider, const char *name, const OSSL_PARAM params[]);

/* The bytes of an octet-string parameter. If it is absent, *bytes is NULL and that is no error. */
bool raw_find_octets(const struct provider *provider, const OSSL_PARAM params[], const char *name,
                     const uint8_t **bytes, size_t *len);

/* Answers a request for bytes or for their length. */
bool raw_answer_octets(const struct provider *provider, OSSL_PARAM *request, const uint8_t *bytes,
                       size_t len);

/* For KEMs. Ignoring `ikme` would give a random result to a caller who counts on a fixed one. */
bool raw_refuse_ikme(const struct provider *provider, const OSSL_PARAM params[]);
OSSL_FUNC_kem_settable_ctx_params_fn raw_kem_settable_params;

extern const OSSL_DISPATCH raw_keyexch_functions[], raw_kem_functions[];

#define SCHNORR_NAME "GLS254-SCHNORR"

extern const OSSL_DISPATCH schnorr_functions[];

#endif
