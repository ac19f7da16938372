/* The key manager of the hybrid groups, and the groups themselves. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "alg/dropin/forward/stock.h"
#include "alg/own/raw/raw.h"
#include "fastec/curve25519.h"
#include "hybrid.h"
#include "support/error.h"
#include "support/trace.h"

enum { MLKEM_BITS = 768, MLKEM_SECURITY_BITS = 192, MLKEM_CATEGORY = 3 };

#define OCTETS(name) OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_##name, NULL, 0)

static bool is_dropin(const struct hybrid_key *key)
{
    return key->type->algorithm.is_dropin;
}

static bool can_give_private(const struct hybrid_key *key)
{
    return is_dropin(key) && key->curve_private != NULL;
}

static void key_free(void *keydata)
{
    hybrid_key_free(keydata);
}

static void *key_dup(const void *keydata, int selection)
{
    return hybrid_key_copy(keydata, selection);
}

static int has(const void *keydata, int selection)
{
    const struct hybrid_key *key = keydata;

    return key != NULL && (!(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key->has_public)
           && (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || key->curve_private != NULL);
}

/* Two empty keys are equal. */
static int match(const void *keydata1, const void *keydata2, int selection)
{
    const struct hybrid_key *a = keydata1, *b = keydata2;

    if (a->type != b->type || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return a->type == b->type;
    return a->has_public == b->has_public
           && (!a->has_public || memcmp(&a->public_key, &b->public_key, sizeof a->public_key) == 0);
}

/* A key is checked as it is filled. Stock's passes every check even when it is empty. */
static int validate(const void *keydata, int selection, int checktype)
{
    const struct hybrid_key *key = keydata;

    (void)checktype;
    return is_dropin(key) || has(key, selection)
           || RAISE(key->provider, ERROR_KEY, "%s key lacks a needed half", hybrid_key_name(key));
}

/* For a parameter that may be absent. The error for a wrong type is stock's. */
static bool get_octets(const struct hybrid_key *key, const OSSL_PARAM *p, const void **bytes,
                       size_t *len)
{
    return p == NULL
           || (OSSL_PARAM_get_octet_string_ptr(p, bytes, len)
               && (*bytes != NULL || *len == 0
                   || RAISE(key->provider, ERROR_PARAMETER, "%s is NULL", p->key)));
}

/* A public half that comes with a private one is ignored, but for its length. */
static int import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct hybrid_key *key = keydata;
    const void *public_key = NULL, *private_key = NULL;
    size_t public_len = 0, private_len = 0;

    if (key == NULL || key->has_public || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
        || !get_octets(key, OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY), &public_key,
                       &public_len)
        || ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
            && !get_octets(key, OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY),
                           &private_key, &private_len)))
        return 0;
    if (public_len == 0 && private_len == 0)
        return RAISE(key->provider, REASON(PROV, PROV_R_MISSING_KEY), "neither half is given");
    if (private_len != 0 && !is_dropin(key))
        return RAISE(key->provider, ERROR_KEY, "%s keys are ephemeral", hybrid_key_name(key));
    if ((public_len != 0 && public_len != sizeof(struct hybrid_public))
        || (private_len != 0 && private_len != sizeof(struct hybrid_private)))
        return RAISE(key->provider, REASON(PROV, PROV_R_INVALID_KEY_LENGTH), "%s key: wrong length",
                     hybrid_key_name(key));
    return private_len != 0 ? hybrid_key_set_private(key, private_key)
                            : hybrid_key_set_public(key, public_key);
}

static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
    struct hybrid_key *key = keydata;
    struct hybrid_private *private_key = NULL;
    OSSL_PARAM params[3], *p = params;

    if (key == NULL || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return 0;
    if (!key->has_public)
        return RAISE(key->provider, REASON(PROV, PROV_R_MISSING_KEY), "the key is empty");
    if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
        *p++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, &key->public_key,
                                                 sizeof key->public_key);
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->curve_private != NULL) {
        if (!is_dropin(key))
            return RAISE(key->provider, ERROR_KEY, "%s keys are ephemeral", hybrid_key_name(key));
        private_key = allocate_secret(key->provider, sizeof *private_key);
        if (private_key == NULL)
            return 0;
        hybrid_key_get_private(key, private_key);
        *p++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, private_key,
                                                 sizeof *private_key);
    }
    *p = OSSL_PARAM_construct_end();

    const int result = callback(params, arg);

    free_secret(key->provider, private_key, sizeof *private_key);
    return result;
}

static const OSSL_PARAM *key_types(int selection)
{
    static const OSSL_PARAM halves[] = {OCTETS(PUB_KEY), OCTETS(PRIV_KEY), OSSL_PARAM_END};

    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? halves : NULL;
}

/* Gives a request for bytes their length, and checks that they fit any buffer that it has. */
static bool check_and_set_size(const struct hybrid_key *key, OSSL_PARAM *request, size_t len)
{
    if (request->data_type != OSSL_PARAM_OCTET_STRING)
        return false;
    request->return_size = len;
    return request->data == NULL || check_room(key->provider, request->data_size, len);
}

static bool get_param(const struct hybrid_key *key, OSSL_PARAM *p)
{
    if (param_is(p, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_int(p, MLKEM_BITS);
    if (param_is(p, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_int(p, (int)algorithm_security_bits(&key->type->algorithm));
    if (param_is(p, OSSL_PKEY_PARAM_MAX_SIZE))
        return host_has(key->provider, HAS_WIDE_HYBRID_SIZE)
                   ? OSSL_PARAM_set_size_t(p, sizeof(struct hybrid_ciphertext))
                   : OSSL_PARAM_set_int(p, sizeof(struct hybrid_ciphertext));
    if (param_is(p, SECURITY_CATEGORY) && host_has(key->provider, HAS_SECURITY_CATEGORY))
        return OSSL_PARAM_set_int(p, MLKEM_CATEGORY);
    if (param_is(p, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) && key->has_public) {
        if (!check_and_set_size(key, p, sizeof key->public_key))
            return false;
        if (p->data != NULL)
            memcpy(p->data, &key->public_key, sizeof key->public_key);
    } else if (param_is(p, OSSL_PKEY_PARAM_PRIV_KEY) && can_give_private(key)) {
        if (!check_and_set_size(key, p, sizeof(struct hybrid_private)))
            return false;
        if (p->data != NULL)
            hybrid_key_get_private(key, p->data);
    }
    return true;
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    for (OSSL_PARAM *p = params; !params_empty(p); p++)
        if (!get_param(keydata, p))
            return 0;
    return 1;
}

/* If nothing has the key type, the fetch raises the error. */
static bool check_part(const struct provider *provider, const char *key_type, const char *query)
{
    EVP_KEYMGMT *keymgmt = EVP_KEYMGMT_fetch(provider->libctx, key_type, query);

    if (keymgmt == NULL)
        return false;

    const OSSL_PROVIDER *owner = EVP_KEYMGMT_get0_provider(keymgmt);
    const bool is_ours_or_stocks = OSSL_PROVIDER_get0_provider_ctx(owner) == provider
                                   || text_equal(OSSL_PROVIDER_get0_name(owner), "default");

    EVP_KEYMGMT_free(keymgmt);
    return is_ours_or_stocks
           || RAISE(provider, ERROR_PARAMETER,
                    "fastec cannot give a part of X25519MLKEM768 to another provider: leave that "
                    "name out of `accelerate`");
}

/* The default provider fetches ML-KEM and the curve by the query in this parameter. We compute both
 * ourselves, so we refuse a query that would send either to a third provider. */
static bool check_query(const struct provider *provider, const OSSL_PARAM params[])
{
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PROPERTIES);

    if (p == NULL || p->data_type != OSSL_PARAM_UTF8_STRING)
        return p == NULL;
    return check_part(provider, "X25519", p->data)
           && (!host_has(provider, HAS_MLKEM) || check_part(provider, "ML-KEM-768", p->data));
}

static int set_params(void *keydata, const OSSL_PARAM params[])
{
    struct hybrid_key *key = keydata;
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);
    const void *share;
    size_t len;

    if (is_dropin(key) && !check_query(key->provider, params))
        return 0;
    if (p == NULL)
        return 1;
    if (key->has_public)
        return RAISE(key->provider, REASON(PROV, PROV_R_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE),
                     "a %s key cannot change", hybrid_key_name(key));
    if (!get_octets(key, p, &share, &len))
        return 0;
    return len == sizeof(struct hybrid_public) ? hybrid_key_set_public(key, share)
                                               : check_status(key->provider, FASTEC_WRONG_LENGTH,
                                                              hybrid_key_name(key), "public key");
}

struct generator {
    struct provider *provider;
    const struct hybrid_type *type;
    int selection;
};

static int gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    const struct generator *generator = genctx;
    const struct algorithm *algorithm = &generator->type->algorithm;

    return algorithm->is_dropin ? check_query(generator->provider, params)
                                : raw_check_group(generator->provider, algorithm->name, params);
}

static void *gen_init(struct generator wanted, const OSSL_PARAM params[])
{
    struct generator *generator =
        gen_set_params(&wanted, params) ? allocate(wanted.provider, sizeof *generator) : NULL;

    if (generator != NULL)
        *generator = wanted;
    return generator;
}

/* libssl asks for parameters alone to get an empty key, into which it puts the peer's share. */
static void *gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    const struct generator *generator = genctx;
    struct hybrid_key *key = hybrid_key_new(generator->provider, generator->type);

    (void)cb;
    (void)cbarg;
    if (key == NULL || !(generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return key;
    trace(key->provider, "keygen", hybrid_key_name(key), "", NATIVE);
    if (hybrid_key_generate(key))
        return key;
    hybrid_key_free(key);
    return NULL;
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_int(SECURITY_CATEGORY, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OCTETS(ENCODED_PUBLIC_KEY),
        OCTETS(PRIV_KEY),
        OSSL_PARAM_END,
    };

    return host_has(provctx, HAS_SECURITY_CATEGORY) ? gettable : gettable + 1;
}

/* What can be set differs between releases, so the drop-in gives the default provider's lists. */
static const struct stock_name in_stock = {OSSL_OP_KEYMGMT, "X25519MLKEM768", NULL};

static const OSSL_PARAM *x25519_settable(void *provctx)
{
    return host_has(provctx, HAS_MLKEM)
               ? stock_list_fixed(provctx, &in_stock, OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS)
               : raw_settable_params(provctx);
}

static const OSSL_PARAM *x25519_gen_settable(void *genctx, void *provctx)
{
    return host_has(provctx, HAS_MLKEM)
               ? stock_list_params(stock_find_quietly(provctx, &in_stock),
                                   OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS, NULL)
               : raw_gen_settable_params(genctx, provctx);
}

// clang-format off
/* Defines id_operations. OpenSSL gives a constructor no pointer of our choosing. */
#define OPERATIONS(id, settable, gen_settable, kem)                                                \
    static void *id##_new(void *provctx)                                                           \
    {                                                                                              \
        return hybrid_key_new(provctx, &hybrid_##id);                                              \
    }                                                                                              \
    static void *id##_gen_init(void *provctx, int selection, const OSSL_PARAM params[])            \
    {                                                                                              \
        return gen_init((struct generator){provctx, &hybrid_##id, selection}, params);             \
    }                                                                                              \
    static const OSSL_DISPATCH id##_keymgmt[] = {                                                  \
        DISPATCH(KEYMGMT_NEW, id##_new),                                                           \
        DISPATCH(KEYMGMT_FREE, key_free),                                                          \
        DISPATCH(KEYMGMT_DUP, key_dup),                                                            \
        DISPATCH(KEYMGMT_HAS, has),                                                                \
        DISPATCH(KEYMGMT_MATCH, match),                                                            \
        DISPATCH(KEYMGMT_VALIDATE, validate),                                                      \
        DISPATCH(KEYMGMT_IMPORT, import),                                                          \
        DISPATCH(KEYMGMT_IMPORT_TYPES, key_types),                                                 \
        DISPATCH(KEYMGMT_EXPORT, export),                                                          \
        DISPATCH(KEYMGMT_EXPORT_TYPES, key_types),                                                 \
        DISPATCH(KEYMGMT_GET_PARAMS, get_params),                                                  \
        DISPATCH(KEYMGMT_GETTABLE_PARAMS, gettable_params),                                        \
        DISPATCH(KEYMGMT_SET_PARAMS, set_params),                                                  \
        DISPATCH(KEYMGMT_SETTABLE_PARAMS, settable),                                               \
        DISPATCH(KEYMGMT_GEN_INIT, id##_gen_init),                                                 \
        DISPATCH(KEYMGMT_GEN_SET_PARAMS, gen_set_params),                                          \
        DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, gen_settable),                                       \
        DISPATCH(KEYMGMT_GEN, gen),                                                                \
        DISPATCH(KEYMGMT_GEN_CLEANUP, raw_gen_cleanup),                                            \
        DISPATCH_END,                                                                              \
    };                                                                                             \
    static const struct operation id##_operations[] = {                                            \
        {OSSL_OP_KEYMGMT, .functions = id##_keymgmt}, {OSSL_OP_KEM, .functions = (kem)}, {0}};
// clang-format on

OPERATIONS(gls254, raw_settable_params, raw_gen_settable_params, hybrid_own_kem)
OPERATIONS(x25519, x25519_settable, x25519_gen_settable, hybrid_dropin_kem)

const struct hybrid_type hybrid_gls254 = {
    .algorithm = {"GLS254MLKEM768", "GLS254MLKEM768", "fastec hybrid of GLS254 and ML-KEM-768",
                  .operations = {gls254_operations}, .tls_group = 0xFE73},
    .curve = fastec_gls254,
};

const struct hybrid_type hybrid_x25519 = {
    .algorithm = {"X25519MLKEM768", "X25519MLKEM768", "fastec hybrid of X25519 and ML-KEM-768",
                  .operations = {x25519_operations}, .is_dropin = true, .tls_group = 0x11EC,
                  .stock_has_group = HAS_MLKEM, .security_bits = MLKEM_SECURITY_BITS},
    .curve = fastec_x25519,
};
