/* The native form of a DSA key, to and from OpenSSL's parameters. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "alg/dropin/forward/keymgmt.h"
#include "alg/dropin/forward/methods.h"
#include "dsa.h"
#include "fastec/taint.h"
#include "support/error.h"
#include "support/integer.h"

enum {
    Q_BITS_MIN = 128, /* stock refuses to sign with a shorter q */
    PARAMS_MAX = 24,  /* it exports up to 16 */
};

static void clear(struct dropin_key *base)
{
    struct dsa_key *key = (struct dsa_key *)base;

    OSSL_PARAM_free(key->others);
    OPENSSL_free(key->numbers);
    key->others = NULL;
    key->numbers = NULL;
    key->q_bits = 0;
    key->verifies = false;
}

static size_t bits_of(const OSSL_PARAM params[], const char *name)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);

    return param != NULL ? integer_bits_vartime(param) : 0;
}

static bool read_number(uint8_t *out, size_t len, const OSSL_PARAM params[], const char *name)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);

    return param != NULL && integer_from_param(out, len, param);
}

/* Finds what the key can do natively. Stock verifies with three lengths of q only.
 */
static void read_group(struct dsa_key *key, const OSSL_PARAM params[])
{
    const struct provider *provider = key->base.provider;
    const struct fastec_dsa *dsa = fastec_dsa(provider->options.backends);
    const size_t q_bits = bits_of(params, OSSL_PKEY_PARAM_FFC_Q), q_len = (q_bits + 7) / 8;
    const size_t p_len = (bits_of(params, OSSL_PKEY_PARAM_FFC_P) + 7) / 8;

    if (dsa == NULL || q_bits < Q_BITS_MIN)
        return;
    key->numbers = allocate(provider, sizeof *key->numbers + 3 * p_len + q_len);
    if (key->numbers == NULL)
        return;

    uint8_t *p = key->numbers->bytes, *g = p + p_len, *q = g + p_len, *y = q + q_len;

    *key->numbers = (struct dsa_numbers){p_len, q_len};
    key->view = (struct fastec_dsa_key){{p, q, g, p_len, q_len}, y};
    if (!read_number(p, p_len, params, OSSL_PKEY_PARAM_FFC_P)
        || !read_number(q, q_len, params, OSSL_PKEY_PARAM_FFC_Q)
        || !read_number(g, p_len, params, OSSL_PKEY_PARAM_FFC_G)
        || dsa->domain_tables.size_vartime(&key->view.domain) == 0)
        return;
    key->verifies = (q_bits == 160 || q_bits == 224 || q_bits == 256)
                    && read_number(y, p_len, params, OSSL_PKEY_PARAM_PUB_KEY);
    if (key->base.private_key != NULL && key->base.private_len == q_len
        && dsa->check_private(&key->view.domain, key->base.private_key) == FASTEC_OK)
        key->q_bits = q_bits;
}

/* Copies the list without its private half, and returns where the copy ends. NULL if it is too
 * long. */
static OSSL_PARAM *copy_others(OSSL_PARAM out[PARAMS_MAX], const OSSL_PARAM params[])
{
    OSSL_PARAM *end = out;

    for (; !params_empty(params); params++) {
        if (end == out + PARAMS_MAX - 2)
            return NULL;
        if (strcmp(params->key, OSSL_PKEY_PARAM_PRIV_KEY) != 0)
            *end++ = *params;
    }
    end[0] = end[1] = OSSL_PARAM_construct_end();
    return end;
}

/* The private half is as long as q, unless it is out of range and needs more. */
static bool read_private(struct dsa_key *key, const OSSL_PARAM *x)
{
    const size_t q_len = (bits_of(key->others, OSSL_PKEY_PARAM_FFC_Q) + 7) / 8;
    struct dropin_key *base = &key->base;

    if (x == NULL || !dropin_reserve_private(base, q_len > x->data_size ? q_len : x->data_size)
        || !integer_from_param(base->private_key, base->private_len, x))
        return false;
    fastec_classify(base->private_key, base->private_len);
    return true;
}

static int read_all(const OSSL_PARAM params[], void *arg)
{
    struct dsa_key *key = arg;
    OSSL_PARAM others[PARAMS_MAX];

    key->base.has_domain = true;
    key->base.has_public = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY) != NULL;
    if (copy_others(others, params) != NULL)
        key->others = OSSL_PARAM_dup(others);
    if (key->others != NULL
        && read_private(key, OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY)))
        read_group(key, params);
    else
        dropin_clear(&key->base);
    return 1;
}

static int read_public(const OSSL_PARAM params[], void *arg)
{
    read_group(arg, params);
    return 1;
}

/* In a host with its own libcrypto we cannot see a default ENGINE. There a private half that does
 * not match the public one may be the engine's placeholder, so only stock signs with it. */
static bool may_be_placeholder(const struct dropin_key *key, const struct twin *twin)
{
    return key->provider->owns_libctx && key->private_key != NULL && key->has_public
           && !STOCK(twin->stock, keymgmt_validate, KEYMGMT_VALIDATE)(
               twin->key, SELECT_KEYPAIR, OSSL_KEYMGMT_VALIDATE_QUICK_CHECK);
}

static void adopt(struct dropin_key *key, const struct twin *twin)
{
    if (!twin_has(twin, SELECT_DOMAIN))
        return;
    if (twin_has(twin, SELECT_PRIVATE))
        twin_inspect(twin, read_all, key);
    else if (twin_has(twin, SELECT_PUBLIC))
        twin_inspect(twin, read_public, key);
    if (may_be_placeholder(key, twin))
        ((struct dsa_key *)key)->q_bits = 0;
}

/* Only twins are made from this, so the selection is always everything. */
static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
    const struct dsa_key *key = keydata;
    const size_t len = key->base.private_len;
    OSSL_PARAM params[PARAMS_MAX];

    (void)selection;
    if (key->others == NULL)
        return 1;

    uint8_t *x = allocate_secret(key->base.provider, len);

    if (x == NULL)
        return 0;
    integer_to_native(x, key->base.private_key, len);
    /* It goes to stock, whose code is not ours to check. */
    fastec_declassify(x, len);
    *copy_others(params, key->others) = OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, x, len);

    const int result = callback(params, arg);

    free_secret(key->base.provider, x, len);
    return result;
}

/* RFC 6979 takes as many bits of the digest as q has, and OpenSSL's DSA as many whole bytes. Where
 * those differ, two digests would share a nonce and so give the key away. */
static bool check_deterministic(const struct dropin_key *base)
{
    const size_t q_bits = bits_of(((const struct dsa_key *)base)->others, OSSL_PKEY_PARAM_FFC_Q);

    return q_bits % 8 == 0
           || RAISE(base->provider, ERROR_KEY,
                    NONCE_TYPE " 1 is unsafe with this DSA key: the length of its q, %zu bits, is "
                               "not a multiple of 8",
                    q_bits);
}

/* Only a legacy DSA object's export lacks the gindex parameter. */
static enum halves imported_halves(const struct provider *provider, int selection,
                                   const OSSL_PARAM params[])
{
    return halves_of_legacy_key(provider, selection, params, OSSL_PKEY_PARAM_FFC_GINDEX);
}

const struct dropin_type dsa_type = {
    .keymgmt = {OSSL_OP_KEYMGMT, "DSA", NULL},
    .size = sizeof(struct dsa_key),
    .has_domains = true,
    .methods = &dsa_methods,
    .adopt = adopt,
    .export = export,
    .clear = clear,
    .protect = dsa_twin_protect,
    .imported_halves = imported_halves,
    .refusal = METHOD_LOST("DSA_METHOD", "leave DSA out of"),
    .distrusts_only_copies = true,
    .stock_needs_public = true,
    .check_deterministic = check_deterministic,
};

DROPIN_KEYMGMT(keymgmt, dsa_type)

static const struct operation keys[] = {{OSSL_OP_KEYMGMT, .functions = keymgmt}, {0}};

const struct algorithm dsa_algorithm = {
    .name = "DSA",
    .names = "DSA:dsaEncryption:" DSA_OID,
    .description = "fastec DSA",
    .operations = {keys, dsa_files, dsa_signatures},
    .is_dropin = true,
};
