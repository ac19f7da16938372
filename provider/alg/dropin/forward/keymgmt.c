#include "keymgmt.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "exports.h"
#include "keyfile/decoder.h"
#include "support/error.h"

/* The result of stock's function on the key's twin, or 0 if there can be no twin. */
#define ASK_TWIN(keydata, type, id, ...)                                                           \
    __extension__({                                                                                \
        struct twin asked;                                                                         \
        __auto_type result = twin_borrow(&asked, keydata, TO_ASK)                                  \
                                 ? STOCK(asked.stock, type, id)(asked.key, __VA_ARGS__)            \
                                 : 0;                                                              \
        twin_return(&asked);                                                                       \
        result;                                                                                    \
    })

static bool has_twin(const struct dropin_key *key)
{
    return atomic_load(&key->twin) != NULL;
}

void *dropin_keymgmt_new(struct provider *provider, const struct dropin_type *type)
{
    const bool steps_aside = dropin_steps_aside(provider, type);
    const struct stock *stock = steps_aside ? stock_find(provider, &type->keymgmt) : NULL;
    struct dropin_key *key = NULL;

    if (!steps_aside)
        key = dropin_new(provider, type);
    else if (stock != NULL)
        key = dropin_around(provider, type, stock,
                            STOCK(stock, keymgmt_new, KEYMGMT_NEW)(stock->provctx));
    if (key != NULL)
        key->is_blank = true;
    return key;
}

void *dropin_load(const void *reference, size_t reference_sz)
{
    struct dropin_key *key = NULL;

    dropin_hold(&key, decoder_referent(reference, reference_sz));
    return key;
}

void *dropin_dup(const void *keydata_from, int selection)
{
    const struct dropin_key *key = keydata_from;
    const struct dropin_type *type = key->type;
    struct dropin_key *copy = dropin_new(key->provider, type);

    copy_touched(&key->mark);
    if (copy != NULL && (type->copy == NULL || !type->copy(copy, key, selection))) {
        void *twin = ASK_TWIN(key, keymgmt_dup, KEYMGMT_DUP, selection);

        dropin_free(copy);
        copy = dropin_around(key->provider, type, stock_find(key->provider, &type->keymgmt), twin);
    }
    if (copy != NULL)
        copy->halves = key->halves;
    return copy;
}

int dropin_has(const void *keydata, int selection)
{
    const struct dropin_key *key = keydata;

    if (key == NULL)
        return 0;
    copy_touched(&key->mark);
    if (has_twin(key))
        return ASK_TWIN(key, keymgmt_has, KEYMGMT_HAS, selection);
    return (!(selection & SELECT_DOMAIN) || key->has_domain)
           && (!(selection & SELECT_PUBLIC) || key->has_public)
           && (!(selection & SELECT_PRIVATE) || key->private_key != NULL);
}

int dropin_match(const void *keydata1, const void *keydata2, int selection)
{
    const struct dropin_key *a = keydata1, *b = keydata2;
    struct twin other;
    bool same;

    if (!copies_can_compare(a->provider, &a->mark, &b->mark, selection))
        return CANNOT_COMPARE;
    if (a->type == b->type && a->type->compare != NULL && a->type->compare(&same, a, b, selection))
        return same;

    const int verdict = twin_borrow(&other, b, TO_ASK)
                            ? ASK_TWIN(a, keymgmt_match, KEYMGMT_MATCH, other.key, selection)
                            : 0;

    twin_return(&other);
    return verdict;
}

int dropin_validate(const void *keydata, int selection, int checktype)
{
    const struct dropin_key *key = keydata;

    if (!dropin_check_current(key->provider, key, NULL))
        return 0;
    if (key->type->validate != NULL && key->type->validate(key, selection))
        return 1;
    return ASK_TWIN(key, keymgmt_validate, KEYMGMT_VALIDATE, selection, checktype);
}

bool dropin_check_private(const struct dropin_key *key)
{
    if (key->halves == HALVES_TRUSTED
        || (key->type->distrusts_only_copies && key->mark.state == NOT_A_COPY))
        return true;
    errors_hold(key->provider);
    /* A failure is not cached, since the cause may be a lack of memory. */
    if (key->halves == HALVES_UNCHECKED
        && dropin_validate(key, SELECT_KEYPAIR, OSSL_KEYMGMT_VALIDATE_QUICK_CHECK) > 0)
        ((struct dropin_key *)key)->halves = HALVES_TRUSTED;
    errors_drop(key->provider);
    return key->halves == HALVES_TRUSTED
           || RAISE(key->provider, ERROR_KEY, "%s", key->type->refusal);
}

bool dropin_check_public(const struct dropin_key *key)
{
    return !key->type->stock_needs_public || dropin_has(key, SELECT_PUBLIC)
           || RAISE(key->provider, ERROR_KEY, "%s key has no public half", key->type->keymgmt.name);
}

int dropin_get_params(void *keydata, OSSL_PARAM params[])
{
    struct dropin_key *key = keydata;
    OSSL_PARAM *p = params;

    copy_asked(&key->mark, params);
    errors_hold(key->provider);
    while (!params_empty(p) && key->type->get_param != NULL && key->type->get_param(key, p))
        p++;
    errors_drop(key->provider);
    if (p != params && params_empty(p))
        return 1;
    return ASK_TWIN(key, keymgmt_get_params, KEYMGMT_GET_PARAMS, params);
}

/* A parameter that the key lacks is left as it was. */
static void get_quietly(const struct dropin_key *key, OSSL_PARAM param)
{
    errors_hold(key->provider);
    dropin_get_params((void *)key, (OSSL_PARAM[]){param, OSSL_PARAM_END});
    errors_drop(key->provider);
}

/* Hashes the parts of a key that set_params can change and that an operation depends on. */
static uint64_t fingerprint(const void *keydata)
{
    enum { POINT_MAX = 168 }; /* on the largest field that libcrypto allows, of 661 bits */
    const struct dropin_key *key = keydata;
    uint8_t point[POINT_MAX] = {0};
    int uses_cofactor = 0;

    get_quietly(key, OSSL_PARAM_construct_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, &uses_cofactor));
    if (dropin_has(key, SELECT_PUBLIC))
        get_quietly(key, OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
                                                           point, sizeof point));
    return copy_fingerprint(key->provider, point, sizeof point,
                            (dropin_has(key, SELECT_PRIVATE) ? COPY_HAS_PRIVATE : 0)
                                | (uses_cofactor ? COPY_USES_COFACTOR : 0));
}

/* A call that fails may still have changed the twin, so it is adopted either way. */
static int import_forwarded(struct dropin_key *key, int selection, const OSSL_PARAM params[],
                            bool is_new)
{
    struct twin twin;

    if (!twin_borrow(&twin, key, TO_CHANGE))
        return 0;

    const int result =
        STOCK(twin.stock, keymgmt_import, KEYMGMT_IMPORT)(twin.key, selection, params);

    twin_adopt(key, twin.stock, is_new);
    return result;
}

int dropin_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct dropin_key *key = keydata;
    const struct dropin_type *type = key->type;
    const bool is_new = key->is_blank;

    key->is_blank = false;
    if (probe_import(key, params))
        return 1;
    if (type->check_import != NULL && !type->check_import(key, selection, params))
        return 0;
    if (!(is_new && !has_twin(key) && type->import != NULL && type->import(key, selection, params))
        && import_forwarded(key, selection, params, is_new) <= 0)
        return 0;
    if (is_new && type->imported_halves != NULL)
        key->halves = type->imported_halves(key->provider, selection, params);
    if (is_new)
        copy_imported(key->provider, &key->mark, type->can_change ? fingerprint : NULL, key);
    return 1;
}

/* Another provider would use the private half unchecked, and libcrypto would cache the copy. Such a
 * copy has the domain too, which a read of a raw key does not ask for. */
static bool may_export(struct dropin_key *key, int selection, OSSL_CALLBACK *callback)
{
    if (!(selection & SELECT_KEYPAIR) || !(selection & SELECT_DOMAIN)
        || (!key->type->can_change && key->halves == HALVES_TRUSTED)
        || !export_goes_to_provider(key, callback))
        return true;
    if (key->type->can_change && !export_is_current(key, selection, fingerprint(key)))
        return false;
    return !export_is_to_operate(selection) || dropin_check_private(key);
}

int dropin_export(void *keydata, int selection, OSSL_CALLBACK *param_cb, void *cbarg)
{
    struct dropin_key *key = keydata;

    copy_touched(&key->mark);
    if (probe_export(key, param_cb) || !may_export(key, selection, param_cb))
        return 0;
    /* Stock refuses to export a domain that has no parameters, and libcrypto then cannot compare it
     * with that of another provider's key. */
    if (!key->type->has_domains && !(selection & SELECT_KEYPAIR)
        && export_goes_to_provider(key, param_cb))
        return param_cb((const OSSL_PARAM[]){OSSL_PARAM_END}, cbarg);
    if (key->type->can_export != NULL && key->type->can_export(key, selection))
        return key->type->export(key, selection, param_cb, cbarg);
    return ASK_TWIN(key, keymgmt_export, KEYMGMT_EXPORT, selection, param_cb, cbarg);
}

static int change(struct dropin_key *key, const OSSL_PARAM params[])
{
    const struct dropin_type *type = key->type;
    struct twin twin;

    key->is_blank = false;
    if (type->check_change != NULL && !type->check_change(key, params))
        return 0;
    if (!has_twin(key) && params_empty(params + 1)
        && param_is(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) && type->set_public != NULL
        && type->set_public(key, params))
        return 1;
    if (!twin_borrow(&twin, key, TO_CHANGE))
        return 0;

    const int result = STOCK(twin.stock, keymgmt_set_params, KEYMGMT_SET_PARAMS)(twin.key, params);

    twin_adopt(key, twin.stock, false);
    return result;
}

/* Some parameters, such as the form in which a point is written, make no copy stale. */
static bool keeps_copies_current(const struct dropin_key *key, const OSSL_PARAM params[])
{
    struct dropin_key *trial = dropin_dup(key, OSSL_KEYMGMT_SELECT_ALL);

    if (trial == NULL)
        return false;
    errors_hold(key->provider);
    change(trial, params);
    errors_drop(key->provider);

    const bool same = fingerprint(trial) == key->exported_as;

    dropin_free(trial);
    return same || RAISE(key->provider, ERROR_KEY, STALE_COPY);
}

int dropin_set_params(void *keydata, const OSSL_PARAM params[])
{
    struct dropin_key *key = keydata;

    if (params_empty(params) || !key->type->can_change)
        return 1;
    return !key->copied_to_operate || keeps_copies_current(key, params) ? change(key, params) : 0;
}

const char *dropin_operation_name(const struct dropin_type *type, int operation)
{
    if (type->signature == NULL)
        return type->keymgmt.name;
    return operation == OSSL_OP_SIGNATURE ? type->signature
           : operation == OSSL_OP_KEYEXCH ? type->exchange
                                          : NULL;
}

bool dropin_answer_category(const struct dropin_key *key, OSSL_PARAM *param)
{
    return !host_has(key->provider, HAS_SECURITY_CATEGORY) || OSSL_PARAM_set_int(param, 0);
}

void dropin_trace(const struct dropin_key *key, const char *operation, const char *algorithm)
{
    char group[64] = "";

    if (key->provider->options.trace == TRACE_NO)
        return;
    if (key->type->group_name != NULL)
        get_quietly(key, OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, group,
                                                          sizeof group - 1));
    trace(key->provider, operation, algorithm, group, FORWARDED);
}
