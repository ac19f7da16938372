/* The X25519 and Ed25519 key types: their shortcuts, in front of the forwarding key manager. */
#include "alg/dropin/forward/keymgmt.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "ecx.h"
#include "support/error.h"
#include "support/random.h"

static bool is_x25519(const struct dropin_key *key)
{
    return key->type == &x25519_type;
}

static const uint8_t *public_half(const struct dropin_key *key)
{
    return ((const struct ecx_key *)key)->public_key;
}

/* Stock's duplicate of a key is in the secure heap. */
static bool protect(const struct provider *provider, struct twin *twin)
{
    void *copy = STOCK(twin->stock, keymgmt_dup, KEYMGMT_DUP)(twin->key, OSSL_KEYMGMT_SELECT_ALL);

    (void)provider;
    twin_return(twin);
    twin->key = copy;
    return copy != NULL;
}

static bool check_import(const struct dropin_key *key, int selection, const OSSL_PARAM params[])
{
    return !host_has(key->provider, CRASHES_ON_MISSING_PUBLIC_KEY)
           || (selection & SELECT_KEYPAIR) != SELECT_PUBLIC
           || OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY) != NULL
           || RAISE(key->provider, ERROR_KEY, "no %s public key given", key->type->keymgmt.name);
}

/* Ed25519 hashes the public half into the challenge but not into the nonce. So two signatures of
 * one message under different public halves would give the private half away. */
static enum halves ed25519_imported_halves(const struct provider *provider, int selection,
                                           const OSSL_PARAM params[])
{
    (void)provider;
    return (selection & SELECT_PRIVATE) && OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY)
                   && OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY)
               ? HALVES_UNCHECKED
               : HALVES_TRUSTED;
}

static bool import(struct dropin_key *empty, int selection, const OSSL_PARAM params[])
{
    return (selection & SELECT_KEYPAIR) && ecx_key_read((struct ecx_key *)empty, selection, params);
}

static bool copy(struct dropin_key *empty, const struct dropin_key *key, int selection)
{
    if (!(selection & SELECT_KEYPAIR) || (!key->has_public && !key->adopted))
        return true;
    return key->has_public && (selection & SELECT_PUBLIC)
           && ecx_key_fill((struct ecx_key *)empty,
                           selection & SELECT_PRIVATE ? key->private_key : NULL, public_half(key));
}

static bool can_export(const struct dropin_key *key, int selection)
{
    return key->has_public && (selection & SELECT_KEYPAIR);
}

static bool compare(bool *same, const struct dropin_key *a, const struct dropin_key *b,
                    int selection)
{
    const bool by_halves = (selection & SELECT_PUBLIC) && a->has_public && b->has_public;

    *same = !by_halves || memcmp(public_half(a), public_half(b), ECX_LEN) == 0;
    return by_halves || !(selection & SELECT_KEYPAIR);
}

/* Every exchange validates its peer, and every imported Ed25519 pair is validated before it signs.
 */
static bool validate(const struct dropin_key *key, int selection)
{
    uint8_t expected[ECX_LEN];

    if (!(selection & SELECT_PRIVATE))
        return is_x25519(key) && key->has_public;
    return key->private_key != NULL && ecx_key_public_half(expected, key)
           && memcmp(expected, public_half(key), ECX_LEN) == 0;
}

/* Checks the type and the size first, because a failed OSSL_PARAM_set would leave an error. */
static bool answer_half(OSSL_PARAM *p, const uint8_t *half)
{
    return half != NULL && p->data_type == OSSL_PARAM_OCTET_STRING
           && (p->data == NULL || p->data_size >= ECX_LEN)
           && OSSL_PARAM_set_octet_string(p, half, ECX_LEN);
}

static bool get_param(const struct dropin_key *base, OSSL_PARAM *p)
{
    const struct ecx_key *key = (const struct ecx_key *)base;
    const bool exchanges = is_x25519(base);

    if (param_is(p, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_int(p, exchanges ? 253 : 256);
    if (param_is(p, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_int(p, 128);
    if (param_is(p, OSSL_PKEY_PARAM_MAX_SIZE))
        return OSSL_PARAM_set_int(p, exchanges ? ECX_LEN : FASTEC_ED25519_SIGNATURE_LEN);
    if (param_is(p, SECURITY_CATEGORY))
        return dropin_answer_category(&key->base, p);
    if (param_is(p, OSSL_PKEY_PARAM_MANDATORY_DIGEST))
        return exchanges || OSSL_PARAM_set_utf8_string(p, "");
    if (param_is(p, OSSL_PKEY_PARAM_PUB_KEY)
        || (exchanges && param_is(p, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY)))
        return answer_half(p, key->base.has_public ? key->public_key : NULL);
    if (param_is(p, OSSL_PKEY_PARAM_PRIV_KEY))
        return answer_half(p, key->base.private_key);
    return param_is(p, OSSL_PKEY_PARAM_DEFAULT_DIGEST);
}

/* Setting the public half also discards the private one. */
static bool set_public(struct dropin_key *key, const OSSL_PARAM *encoded)
{
    if (ecx_half(encoded) == NULL)
        return false;
    dropin_clear(key);
    return ecx_key_fill((struct ecx_key *)key, NULL, encoded->data);
}

/* It may have been started after the key was made. */
static bool has_secure_heap(const struct provider *provider)
{
    void *probe = provider->host.secure_malloc(1, OPENSSL_FILE, OPENSSL_LINE);
    const bool is_secure = probe == NULL || provider->host.secure_allocated(probe);

    free_secret(provider, probe, 1);
    return is_secure;
}

/* Given a new public half, stock frees the private one as if it were never in the secure heap, and
 * crashes if it is. So a twin with such a half must not see the change. */
static bool check_change(struct dropin_key *key, const OSSL_PARAM params[])
{
    const OSSL_PARAM *encoded = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);

    if (encoded == NULL || ecx_half(encoded) == NULL || key->private_key == NULL
        || !has_secure_heap(key->provider))
        return true;
    if (atomic_load(&key->twin) != NULL && atomic_load(&key->references) > 1)
        return RAISE(key->provider, ERROR_KEY,
                     "an X25519 private key in the secure heap cannot be replaced while in use");
    twin_drop(key);
    return set_public(key, encoded);
}

/* libssl names the group even where there is only one. */
static bool x25519_note_setting(const struct provider *provider, const OSSL_PARAM *param,
                                const char **group)
{
    (void)provider;
    (void)group;
    return param_is(param, OSSL_PKEY_PARAM_GROUP_NAME) && text_is(text_of_param(param), "X25519");
}

static bool can_generate(const struct provider *provider, const char *group, bool pair)
{
    (void)group;
    return !pair || ecx_has_table(provider);
}

static bool generate(struct dropin_key *key, const char *group, bool pair)
{
    (void)group;
    if (!pair || !dropin_reserve_private(key, ECX_LEN)
        || !random_bytes(key->provider, key->private_key, ECX_LEN))
        return !pair;
    /* Stock stores an X25519 key clamped, as in RFC 7748. */
    if (is_x25519(key)) {
        key->private_key[0] &= 0xF8;
        key->private_key[ECX_LEN - 1] = (key->private_key[ECX_LEN - 1] & 0x7F) | 0x40;
    }
    key->has_public = ecx_key_public_half(((struct ecx_key *)key)->public_key, key);
    return key->has_public;
}

#define ECX_TYPE(name)                                                                             \
    .keymgmt = {OSSL_OP_KEYMGMT, name, NULL}, .size = sizeof(struct ecx_key),                      \
    .adopt = ecx_key_adopt, .export = ecx_key_export, .protect = protect,                          \
    .check_import = check_import, .import = import, .copy = copy, .can_export = can_export,        \
    .compare = compare, .validate = validate, .get_param = get_param,                              \
    .can_generate = can_generate, .generate = generate

const struct dropin_type x25519_type = {
    ECX_TYPE("X25519"),
    .can_change = true,
    .check_change = check_change,
    .set_public = set_public,
    .note_setting = x25519_note_setting,
};

const struct dropin_type ed25519_type = {
    ECX_TYPE("ED25519"),
    .imported_halves = ed25519_imported_halves,
    .refusal = "the ED25519 key was imported with a public half that is not its own, and signing "
               "with it could reveal the private half",
};

DROPIN_KEYMGMT(x25519, x25519_type)
DROPIN_KEYMGMT(ed25519, ed25519_type)

static const struct operation x25519_keys[] = {{OSSL_OP_KEYMGMT, .functions = x25519}, {0}};
static const struct operation ed25519_keys[] = {{OSSL_OP_KEYMGMT, .functions = ed25519}, {0}};

const struct algorithm x25519_algorithm = {
    .name = "X25519",
    .names = "X25519:" X25519_OID,
    .description = "fastec X25519",
    .operations = {x25519_keys, x25519_files, x25519_operations},
    .is_dropin = true,
    .announce_stock_groups = stock_announce_groups,
};

const struct algorithm ed25519_algorithm = {
    .name = "ED25519",
    .names = "ED25519:" ED25519_OID,
    .description = "fastec ED25519",
    .operations = {ed25519_keys, ed25519_files, ed25519_operations},
    .is_dropin = true,
};
