/* The DSA key manager: the forwarding one, and the native form that signing needs. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "dsa.h"
#include "error.h"
#include "fastec/taint.h"
#include "integer.h"

/* The default provider refuses to sign with a shorter q. */
enum { Q_BITS_MIN = 128 };

static void clear(struct wrapped_key *base)
{
    struct dsa_key *key = (struct dsa_key *)base;

    OPENSSL_secure_clear_free(key->private_key, key->group.domain.q_len);
    OPENSSL_free(key->numbers);
    key->private_key = key->numbers = NULL;
    key->q_bits = 0;
}

static bool read_native(struct dsa_key *key, const OSSL_PARAM params[])
{
    const struct provider *provider = key->base.provider;
    const struct fastec_dsa *dsa = fastec_dsa(provider->options.features);
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_FFC_P);
    const OSSL_PARAM *q = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_FFC_Q);
    const OSSL_PARAM *g = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_FFC_G);
    const OSSL_PARAM *x = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);

    if (p == NULL || q == NULL || g == NULL || x == NULL)
        return false;

    const size_t q_bits = integer_bits_vartime(q), q_len = (q_bits + 7) / 8;
    const size_t p_len = (integer_bits_vartime(p) + 7) / 8;

    key->numbers = q_bits >= Q_BITS_MIN ? allocate(provider, 2 * p_len + q_len) : NULL;
    if (key->numbers == NULL)
        return false;

    uint8_t *p_bytes = key->numbers, *g_bytes = p_bytes + p_len, *q_bytes = g_bytes + p_len;
    const struct fastec_dsa_domain domain = {p_bytes, q_bytes, g_bytes, p_len, q_len};

    if (!integer_from_param(p_bytes, p_len, p) || !integer_from_param(q_bytes, q_len, q)
        || !integer_from_param(g_bytes, p_len, g) || dsa->table_size_vartime(&domain) == 0)
        return false;
    key->group = dsa_cache_key_of(domain);
    key->q_bits = q_bits;
    key->private_key = allocate_secret(provider, q_len);
    if (key->private_key == NULL || !integer_from_param(key->private_key, q_len, x))
        return false;
    fastec_classify(key->private_key, q_len);
    return dsa->check_private(&domain, key->private_key) == FASTEC_OK;
}

static int read_or_clear(const OSSL_PARAM params[], void *key)
{
    if (!read_native(key, params))
        clear(key);
    return 1;
}

static void adopt(struct wrapped_key *key, const struct stock *stock, void *twin)
{
    const struct options *options = &key->provider->options;

    if (is_accelerated(key->provider, TARGET_DSA) && fastec_dsa(options->features) != NULL
        && stock->keymgmt.has(twin, OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        wrapped_inspect(stock, twin, read_or_clear, key);
}

const struct wrapped_type dsa_type = {"DSA", sizeof(struct dsa_key), adopt, clear, NULL};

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
    .signature = {dsa_signature_functions, NULL},
    .encoders = dsa_encoders,
};
