/* The EC key manager: shortcuts for plain keys, in front of the forwarding one. A shortcut handles
 * the calls that succeed, and leaves the rest, with their errors, to the default provider. */
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <string.h>

#include "alg/dropin/dss/der.h"
#include "alg/dropin/forward/decoder.h"
#include "compat.h"
#include "ec.h"
#include "support/integer.h"
#include "support/random.h"

enum {
    DOMAIN = OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS,
    PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
    KEYPAIR = OSSL_KEYMGMT_SELECT_KEYPAIR,
};

static void *key_new(void *provctx)
{
    return wrapped_new(provctx, &ec_type);
}

static bool holds(const struct ec_key *key, int selection)
{
    return (!(selection & PUBLIC) || key->has_public)
           && (!(selection & PRIVATE) || key->base.private_key != NULL);
}

static int has(const void *keydata, int selection)
{
    const struct ec_key *key = keydata;

    return key != NULL && key->curve != NULL ? holds(key, selection) : wrapped_has(key, selection);
}

static void *key_dup(const void *keydata, int selection)
{
    const struct ec_key *key = keydata;

    if (!ec_key_is_plain(key) || !(selection & DOMAIN))
        return wrapped_dup(key, selection);

    struct ec_key *copy = key_new(key->base.provider);

    if (copy == NULL)
        return NULL;
    copy->curve = key->curve;
    copy->point = key->point;
    copy->has_public = key->has_public && (selection & PUBLIC);
    if (key->base.private_key == NULL || !(selection & PRIVATE))
        return copy;
    if (ec_key_reserve_private(copy)) {
        memcpy(copy->base.private_key, key->base.private_key, key->curve->domain->len);
        return copy;
    }
    wrapped_free(copy);
    return NULL;
}

static bool same_point(const struct fastec_curve *curve, const struct fastec_point *a,
                       const struct fastec_point *b)
{
    uint8_t first[2 * FASTEC_CURVE_LEN_MAX], second[2 * FASTEC_CURVE_LEN_MAX];

    curve->coordinates(first, a);
    curve->coordinates(second, b);
    return memcmp(first, second, 2 * curve->domain->len) == 0;
}

static int match(const void *keydata1, const void *keydata2, int selection)
{
    const struct ec_key *a = keydata1, *b = keydata2;

    if (a->curve != NULL && a->curve == b->curve) {
        if (!(selection & KEYPAIR))
            return 1;
        if ((selection & PUBLIC) && a->has_public && b->has_public)
            return same_point(a->curve, &a->point, &b->point);
    }
    return wrapped_match(a, b, selection);
}

static bool halves_agree(const struct ec_key *key)
{
    struct fastec_source blinding = random_source(key->base.provider);
    struct fastec_point point;

    return key->curve->public_key(&point, key->base.private_key, &blinding) == FASTEC_OK
           && same_point(key->curve, &point, &key->point);
}

/* Each half was checked as it entered the native form, and the curve has prime order. Only a twin
 * can carry a demand for a stricter check of the domain. */
static int validate(const void *keydata, int selection, int checktype)
{
    const struct ec_key *key = keydata;

    if (key->curve != NULL && (ec_key_is_plain(key) || !(selection & DOMAIN))
        && holds(key, selection) && ((selection & KEYPAIR) != KEYPAIR || halves_agree(key)))
        return 1;
    return wrapped_validate(key, selection, checktype);
}

static bool describes_plain_key(const struct provider *provider, const OSSL_PARAM params[])
{
    bool public_key = false, private_key = false;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++) {
        if (param_is(p, OSSL_PKEY_PARAM_PUB_KEY))
            public_key = true;
        else if (param_is(p, OSSL_PKEY_PARAM_PRIV_KEY))
            private_key = true;
        else if (!param_is(p, OSSL_PKEY_PARAM_GROUP_NAME) && !ec_is_default_setting(p))
            return false;
    }
    /* Later releases supply a missing public half. */
    return public_key || !private_key || provider->host.release <= OPENSSL_RELEASE(3, 5);
}

static int import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct ec_key *key = keydata;
    bool fresh = key->curve == NULL && atomic_load(&key->base.twin) == NULL;

    if (fresh && (selection & DOMAIN) && describes_plain_key(key->base.provider, params)
        && ec_key_read(key, selection, params))
        return 1;
    return wrapped_import(key, selection, params);
}

static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
    if (ec_key_is_plain(keydata) && (selection & DOMAIN) && (selection & KEYPAIR) != PRIVATE)
        return ec_type.export(keydata, selection, callback, arg);
    return wrapped_export(keydata, selection, callback, arg);
}

/* This is asked without a provider, so it cannot be forwarded. */
static const OSSL_PARAM *key_types(int selection)
{
    static const OSSL_PARAM types[] = {
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_FIELD_TYPE, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_P, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_A, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_B, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_GENERATOR, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_ORDER, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_COFACTOR, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_SEED, NULL, 0),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, NULL),
        OSSL_PARAM_END,
    };

    if (!(selection & OSSL_KEYMGMT_SELECT_ALL))
        return NULL;
    return types + (selection & PRIVATE ? 0 : selection & PUBLIC ? 1 : 2);
}

static int security_bits(size_t bits)
{
    return bits >= 512 ? 256 : bits >= 384 ? 192 : bits >= 256 ? 128 : 112;
}

static bool answer_private(const struct ec_key *key, OSSL_PARAM *p)
{
    size_t len = key->curve->domain->len;

    if (p->data_type != OSSL_PARAM_UNSIGNED_INTEGER || p->data == NULL || p->data_size < len)
        return false;
    integer_to_native(p->data, key->base.private_key, len);
    p->data_size = p->return_size = len;
    return true;
}

static bool answer(const struct ec_key *key, OSSL_PARAM *p)
{
    const struct fastec_domain *domain = key->curve->domain;
    uint8_t point[EC_POINT_MAX];

    if (param_is(p, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_int(p, (int)domain->bits);
    if (param_is(p, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_int(p, security_bits(domain->bits));
    if (param_is(p, OSSL_PKEY_PARAM_MAX_SIZE))
        return OSSL_PARAM_set_int(p, (int)dss_der_max(domain->bits));
    if (param_is(p, SECURITY_CATEGORY))
        return wrapped_answer_category(&key->base, p);
    if (param_is(p, OSSL_PKEY_PARAM_GROUP_NAME))
        return OSSL_PARAM_set_utf8_string(p, domain->name);
    if (param_is(p, OSSL_PKEY_PARAM_EC_FIELD_TYPE))
        return OSSL_PARAM_set_utf8_string(p, "prime-field");
    if (param_is(p, OSSL_PKEY_PARAM_DEFAULT_DIGEST))
        return OSSL_PARAM_set_utf8_string(p, "SHA256");
    if (param_is(p, OSSL_PKEY_PARAM_MANDATORY_DIGEST))
        return true;
    if (param_is(p, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) || param_is(p, OSSL_PKEY_PARAM_PUB_KEY))
        return key->has_public
               && OSSL_PARAM_set_octet_string(p, point, ec_key_encode_public(point, key));
    if (param_is(p, OSSL_PKEY_PARAM_PRIV_KEY))
        return key->base.private_key != NULL && answer_private(key, p);

    const OSSL_PARAM *setting = ec_default_setting(p->key);

    if (setting == NULL)
        return false;
    return setting->data_type == OSSL_PARAM_UTF8_STRING
               ? OSSL_PARAM_set_utf8_string(p, setting->data)
               : OSSL_PARAM_set_int(p, *(const int *)setting->data);
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    OSSL_PARAM *p = params;

    if (!ec_key_is_plain(keydata))
        return wrapped_get_params(keydata, params);
    while (!params_empty(p) && answer(keydata, p))
        p++;
    return params_empty(p) || wrapped_get_params(keydata, p);
}

/* A point in another form would also change the form in which the key is written. */
static int set_params(void *keydata, const OSSL_PARAM params[])
{
    struct ec_key *key = keydata;

    if (params_empty(params))
        return 1;
    if (ec_key_is_plain(key) && atomic_load(&key->base.twin) == NULL && params_empty(params + 1)
        && param_is(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) && params->data != NULL
        && params->data_size > 0 && *(const uint8_t *)params->data == EC_POINT_UNCOMPRESSED
        && ec_key_read_public(key, params))
        return 1;
    return wrapped_set_params(key, params);
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    return wrapped_gettable_params(provctx, &ec_type);
}

static const OSSL_PARAM *settable_params(void *provctx)
{
    return wrapped_settable_params(provctx, &ec_type);
}

static const char *operation_name(int operation)
{
    return operation == OSSL_OP_SIGNATURE ? "ECDSA" : operation == OSSL_OP_KEYEXCH ? "ECDH" : NULL;
}

static const OSSL_DISPATCH functions[] = {
    DISPATCH(KEYMGMT_NEW, key_new),
    DISPATCH(KEYMGMT_LOAD, wrapped_load),
    DISPATCH(KEYMGMT_FREE, wrapped_free),
    DISPATCH(KEYMGMT_DUP, key_dup),
    DISPATCH(KEYMGMT_HAS, has),
    DISPATCH(KEYMGMT_MATCH, match),
    DISPATCH(KEYMGMT_VALIDATE, validate),
    DISPATCH(KEYMGMT_IMPORT, import),
    DISPATCH(KEYMGMT_IMPORT_TYPES, key_types),
    DISPATCH(KEYMGMT_EXPORT, export),
    DISPATCH(KEYMGMT_EXPORT_TYPES, key_types),
    DISPATCH(KEYMGMT_GET_PARAMS, get_params),
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, gettable_params),
    DISPATCH(KEYMGMT_SET_PARAMS, set_params),
    DISPATCH(KEYMGMT_SETTABLE_PARAMS, settable_params),
    DISPATCH(KEYMGMT_GEN_INIT, ec_gen_init),
    DISPATCH(KEYMGMT_GEN_SET_TEMPLATE, ec_gen_set_template),
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, ec_gen_set_params),
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, ec_gen_settable_params),
    DISPATCH(KEYMGMT_GEN_GET_PARAMS, ec_gen_get_params),
    DISPATCH(KEYMGMT_GEN_GETTABLE_PARAMS, ec_gen_gettable_params),
    DISPATCH(KEYMGMT_GEN, ec_gen),
    DISPATCH(KEYMGMT_GEN_CLEANUP, ec_gen_cleanup),
    DISPATCH(KEYMGMT_QUERY_OPERATION_NAME, operation_name),
    DISPATCH_END,
};

const struct algorithm ec_algorithm = {
    .name = "EC",
    .names = "EC:id-ecPublicKey:" EC_OID,
    .description = "fastec EC",
    .is_dropin = true,
    .keymgmt = functions,
    .keyexch = {.functions = ecdh_functions, .names = "ECDH"},
    .kem = {.functions = ec_kem_functions, .since = OPENSSL_RELEASE(3, 2)},
    .signature = {.functions = ecdsa_functions, .names = "ECDSA"},
    .composites = ecdsa_composites,
    .encoders = ec_encoders,
    .decoders = ec_decoders,
    .has_stock_groups = true,
};
