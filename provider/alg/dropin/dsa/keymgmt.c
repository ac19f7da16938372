/* The DSA key manager: the forwarding one. */
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "alg/dropin/forward/generator.h"
#include "dsa.h"

static void *key_new(void *provctx)
{
    return wrapped_new(provctx, &dsa_type);
}

/* This is asked without a provider, so it cannot be forwarded. */
static const OSSL_PARAM *key_types(int selection)
{
    static const OSSL_PARAM types[] = {
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_FFC_P, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_FFC_Q, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_FFC_G, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_FFC_COFACTOR, NULL, 0),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_FFC_GINDEX, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_FFC_PCOUNTER, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_FFC_H, NULL),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_FFC_SEED, NULL, 0),
        OSSL_PARAM_END,
    };

    if (!(selection & OSSL_KEYMGMT_SELECT_ALL))
        return NULL;
    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? types : types + 2;
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    return wrapped_gettable_params(provctx, &dsa_type);
}

static void *gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    return wrapped_gen_init(provctx, &dsa_type, selection, params);
}

static const OSSL_PARAM *gen_settable_params(void *genctx, void *provctx)
{
    (void)genctx;
    return wrapped_gen_settable_params(provctx, &dsa_type);
}

static const OSSL_PARAM *gen_gettable_params(void *genctx, void *provctx)
{
    (void)genctx;
    return wrapped_gen_gettable_params(provctx, &dsa_type);
}

static const OSSL_DISPATCH functions[] = {
    DISPATCH(KEYMGMT_NEW, key_new),
    DISPATCH(KEYMGMT_FREE, wrapped_free),
    DISPATCH(KEYMGMT_DUP, wrapped_dup),
    DISPATCH(KEYMGMT_HAS, wrapped_has),
    DISPATCH(KEYMGMT_MATCH, wrapped_match),
    DISPATCH(KEYMGMT_VALIDATE, wrapped_validate),
    DISPATCH(KEYMGMT_IMPORT, wrapped_import),
    DISPATCH(KEYMGMT_IMPORT_TYPES, key_types),
    DISPATCH(KEYMGMT_EXPORT, wrapped_export),
    DISPATCH(KEYMGMT_EXPORT_TYPES, key_types),
    DISPATCH(KEYMGMT_GET_PARAMS, wrapped_get_params),
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, gettable_params),
    DISPATCH(KEYMGMT_GEN_INIT, gen_init),
    DISPATCH(KEYMGMT_GEN_SET_TEMPLATE, wrapped_gen_set_template),
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, wrapped_gen_set_params),
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, gen_settable_params),
    DISPATCH(KEYMGMT_GEN_GET_PARAMS, wrapped_gen_get_params),
    DISPATCH(KEYMGMT_GEN_GETTABLE_PARAMS, gen_gettable_params),
    DISPATCH(KEYMGMT_GEN, wrapped_gen),
    DISPATCH(KEYMGMT_GEN_CLEANUP, wrapped_gen_cleanup),
    DISPATCH_END,
};

const struct algorithm dsa_algorithm = {
    .name = "DSA",
    .names = "DSA:dsaEncryption:1.2.840.10040.4.1",
    .description = "fastec DSA",
    .is_dropin = true,
    .keymgmt = functions,
    .signature = {.functions = dsa_signature_functions},
    .encoders = dsa_encoders,
};
