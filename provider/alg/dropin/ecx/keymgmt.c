/* The X25519 and Ed25519 key managers: shortcuts in front of the forwarding one. */
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "alg/dropin/forward/decoder.h"
#include "alg/dropin/forward/generator.h"
#include "ecx.h"
#include "support/error.h"

enum {
    PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
    KEYPAIR = OSSL_KEYMGMT_SELECT_KEYPAIR,
};

static bool is_x25519(const struct ecx_key *key)
{
    return key->base.type == &x25519_type;
}

static int has(const void *keydata, int selection)
{
    const struct ecx_key *key = keydata;

    if (!ecx_key_is_known(key))
        return wrapped_has(key, selection);
    return (!(selection & PUBLIC) || key->has_public)
           && (!(selection & PRIVATE) || key->base.private_key != NULL);
}

static void *key_dup(const void *keydata, int selection)
{
    const struct ecx_key *key = keydata;

    if (!ecx_key_is_known(key) || (selection & KEYPAIR) == PRIVATE)
        return wrapped_dup(key, selection);

    struct ecx_key *copy = wrapped_new(key->base.provider, key->base.type);

    if (copy == NULL || !key->has_public || !(selection & PUBLIC)
        || ecx_key_fill(copy, selection & PRIVATE ? key->base.private_key : NULL, key->public_key))
        return copy;
    wrapped_free(copy);
    return NULL;
}

static int match(const void *keydata1, const void *keydata2, int selection)
{
    const struct ecx_key *a = keydata1, *b = keydata2;

    if (a->base.type == b->base.type) {
        if (!(selection & KEYPAIR))
            return 1;
        if ((selection & PUBLIC) && a->has_public && b->has_public)
            return memcmp(a->public_key, b->public_key, ECX_LEN) == 0;
    }
    return wrapped_match(a, b, selection);
}

/* Every exchange asks this of its peer. */
static int validate(const void *keydata, int selection, int checktype)
{
    const struct ecx_key *key = keydata;

    return (is_x25519(key) && key->has_public && !(selection & PRIVATE))
           || wrapped_validate(key, selection, checktype);
}

static int import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct ecx_key *key = keydata;
    const bool fresh = !key->has_public && atomic_load(&key->base.twin) == NULL;

    /* Given only a private half here, the default provider of 3.6 and 4.0 crashes. */
    if ((selection & KEYPAIR) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY
        && OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY) == NULL)
        return RAISE(key->base.provider, ERROR_KEY, "no %s public key given", key->base.type->name);
    return (fresh && (selection & KEYPAIR) && ecx_key_read(key, selection, params))
           || wrapped_import(key, selection, params);
}

static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
    struct ecx_key *key = keydata;

    return key->has_public && (selection & KEYPAIR)
               ? key->base.type->export(key, selection, callback, arg)
               : wrapped_export(key, selection, callback, arg);
}

static const OSSL_PARAM *key_types(int selection)
{
    static const OSSL_PARAM types[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_END,
    };

    return selection & KEYPAIR ? types : NULL;
}

/* Whether there is an answer, and it fits. A failure would leave an error. */
static bool answer_half(OSSL_PARAM *p, const uint8_t *half)
{
    return half != NULL && p->data_type == OSSL_PARAM_OCTET_STRING
           && (p->data == NULL || p->data_size >= ECX_LEN)
           && OSSL_PARAM_set_octet_string(p, half, ECX_LEN);
}

static bool answer(const struct ecx_key *key, OSSL_PARAM *p)
{
    const bool exchanges = is_x25519(key);

    if (param_is(p, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_int(p, exchanges ? 253 : 256);
    if (param_is(p, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_int(p, 128);
    if (param_is(p, OSSL_PKEY_PARAM_MAX_SIZE))
        return OSSL_PARAM_set_int(p, exchanges ? ECX_LEN : FASTEC_ED25519_SIGNATURE_LEN);
    if (param_is(p, SECURITY_CATEGORY))
        return wrapped_answer_category(&key->base, p);
    if (param_is(p, OSSL_PKEY_PARAM_MANDATORY_DIGEST))
        return exchanges || OSSL_PARAM_set_utf8_string(p, "");
    if (param_is(p, OSSL_PKEY_PARAM_PUB_KEY)
        || (exchanges && param_is(p, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY)))
        return answer_half(p, key->has_public ? key->public_key : NULL);
    if (param_is(p, OSSL_PKEY_PARAM_PRIV_KEY))
        return answer_half(p, key->base.private_key);
    return param_is(p, OSSL_PKEY_PARAM_DEFAULT_DIGEST);
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    OSSL_PARAM *p = params;

    while (!params_empty(p) && answer(keydata, p))
        p++;
    return params_empty(p) || wrapped_get_params(keydata, p);
}

/* A new public half takes the place of both. An Ed25519 key ignores every parameter. */
static int set_params(void *keydata, const OSSL_PARAM params[])
{
    struct ecx_key *key = keydata;

    if (params_empty(params) || !is_x25519(key))
        return 1;
    if (atomic_load(&key->base.twin) != NULL || !params_empty(params + 1)
        || !param_is(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) || ecx_half(params) == NULL)
        return wrapped_set_params(key, params);
    wrapped_clear(&key->base);
    return ecx_key_fill(key, NULL, params->data);
}

/* OpenSSL gives these functions nothing that tells the type. */
#define KEYMGMT(id)                                                                                \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return wrapped_new(provctx, &id##_type);                                                   \
    }                                                                                              \
    static const OSSL_PARAM *id##_gettable(void *provctx)                                          \
    {                                                                                              \
        return wrapped_gettable_params(provctx, &id##_type);                                       \
    }                                                                                              \
    static const OSSL_PARAM *id##_settable(void *provctx)                                          \
    {                                                                                              \
        return wrapped_settable_params(provctx, &id##_type);                                       \
    }                                                                                              \
    static void *id##_gen_init(void *provctx, int selection, const OSSL_PARAM params[])            \
    {                                                                                              \
        return ecx_gen_init(provctx, &id##_type, selection, params);                               \
    }                                                                                              \
    static const OSSL_PARAM *id##_gen_settable(void *genctx, void *provctx)                        \
    {                                                                                              \
        (void)genctx;                                                                              \
        return wrapped_gen_settable_params(provctx, &id##_type);                                   \
    }                                                                                              \
    static const OSSL_DISPATCH id##_keymgmt[] = {                                                  \
        DISPATCH(KEYMGMT_NEW, id##_new),                                                           \
        DISPATCH(KEYMGMT_LOAD, wrapped_load),                                                      \
        DISPATCH(KEYMGMT_FREE, wrapped_free),                                                      \
        DISPATCH(KEYMGMT_DUP, key_dup),                                                            \
        DISPATCH(KEYMGMT_HAS, has),                                                                \
        DISPATCH(KEYMGMT_MATCH, match),                                                            \
        DISPATCH(KEYMGMT_VALIDATE, validate),                                                      \
        DISPATCH(KEYMGMT_IMPORT, import),                                                          \
        DISPATCH(KEYMGMT_IMPORT_TYPES, key_types),                                                 \
        DISPATCH(KEYMGMT_EXPORT, export),                                                          \
        DISPATCH(KEYMGMT_EXPORT_TYPES, key_types),                                                 \
        DISPATCH(KEYMGMT_GET_PARAMS, get_params),                                                  \
        DISPATCH(KEYMGMT_GETTABLE_PARAMS, id##_gettable),                                          \
        DISPATCH(KEYMGMT_SET_PARAMS, set_params),                                                  \
        DISPATCH(KEYMGMT_SETTABLE_PARAMS, id##_settable),                                          \
        DISPATCH(KEYMGMT_GEN_INIT, id##_gen_init),                                                 \
        DISPATCH(KEYMGMT_GEN_SET_PARAMS, ecx_gen_set_params),                                      \
        DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, id##_gen_settable),                                  \
        DISPATCH(KEYMGMT_GEN, ecx_gen),                                                            \
        DISPATCH(KEYMGMT_GEN_CLEANUP, ecx_gen_cleanup),                                            \
        DISPATCH_END,                                                                              \
    };

KEYMGMT(x25519)
KEYMGMT(ed25519)

/* Neither has encoders. An export loses nothing, so libcrypto can use the default provider's. */
const struct algorithm x25519_algorithm = {
    .name = "X25519",
    .names = "X25519:" X25519_OID,
    .description = "fastec X25519",
    .is_dropin = true,
    .keymgmt = x25519_keymgmt,
    .keyexch = {.functions = x25519_exchange_functions},
    .kem = {.functions = x25519_kem_functions, .since = OPENSSL_RELEASE(3, 2)},
    .decoders = x25519_decoders,
    .has_stock_groups = true,
};

const struct algorithm ed25519_algorithm = {
    .name = "ED25519",
    .names = "ED25519:" ED25519_OID,
    .description = "fastec ED25519",
    .is_dropin = true,
    .keymgmt = ed25519_keymgmt,
    .signature = {.functions = ed25519_functions},
    .composites = ed25519_composites,
};
