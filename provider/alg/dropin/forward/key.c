#include "key.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "support/error.h"

void *wrapped_new(struct provider *provider, const struct wrapped_type *type)
{
    struct wrapped_key *key = allocate(provider, type->size);

    if (key == NULL)
        return NULL;
    key->type = type;
    key->provider = provider;
    atomic_init(&key->references, 1);
    return key;
}

void wrapped_free(void *keydata)
{
    struct wrapped_key *key = keydata;

    if (key == NULL || atomic_fetch_sub(&key->references, 1) > 1)
        return;

    void *twin = atomic_load(&key->twin);

    if (twin != NULL)
        stock_find(key->provider, key->type->name)->keymgmt.free(twin);
    wrapped_clear(key);
    OPENSSL_free(key);
}

void wrapped_hold(struct wrapped_key **slot, struct wrapped_key *key)
{
    if (key != NULL)
        atomic_fetch_add(&key->references, 1);
    wrapped_free(*slot);
    *slot = key;
}

void *wrapped_around(struct provider *provider, const struct wrapped_type *type,
                     const struct stock *stock, void *twin)
{
    struct wrapped_key *key = twin != NULL ? wrapped_new(provider, type) : NULL;

    if (key != NULL) {
        atomic_store(&key->twin, twin);
        twin_adopt(key, stock);
    } else if (twin != NULL) {
        stock->keymgmt.free(twin);
    }
    return key;
}

bool wrapped_reserve_private(struct wrapped_key *key, size_t len)
{
    key->private_key = allocate_secret(key->provider, len);
    key->private_len = len;
    return key->private_key != NULL;
}

void wrapped_clear(struct wrapped_key *key)
{
    if (key->private_key != NULL)
        OPENSSL_secure_clear_free(key->private_key, key->private_len);
    key->private_key = NULL;
    key->type->clear(key);
}

bool wrapped_answer_category(const struct wrapped_key *key, OSSL_PARAM *param)
{
    return key->provider->host.release <= OPENSSL_RELEASE(3, 5) || OSSL_PARAM_set_int(param, 0);
}

void wrapped_trace(const struct wrapped_key *key, const char *operation, const char *algorithm)
{
    char asked[64] = "";
    OSSL_PARAM request[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, asked, sizeof asked - 1),
        OSSL_PARAM_END,
    };

    if (key->provider->options.trace == TRACE_NO)
        return;

    const char *group = key->type->group_name != NULL ? key->type->group_name(key) : "";

    if (group == NULL) {
        errors_hold(key->provider);
        wrapped_get_params((void *)key, request);
        errors_drop(key->provider);
        group = asked;
    }
    trace(key->provider, operation, algorithm, group, FORWARDED);
}

/* The result of the default provider's function on the key's twin, or 0 if there can be none. */
#define FORWARD(keydata, function, ...)                                                            \
    __extension__({                                                                                \
        struct twin twin;                                                                          \
        __auto_type result = twin_borrow(&twin, keydata, TO_ASK)                                   \
                                 ? twin.stock->keymgmt.function(twin.key, __VA_ARGS__)             \
                                 : 0;                                                              \
        twin_return(&twin);                                                                        \
        result;                                                                                    \
    })

void *wrapped_dup(const void *keydata_from, int selection)
{
    const struct wrapped_key *key = keydata_from;
    void *copy = FORWARD(key, dup, selection);

    if (copy == NULL)
        return NULL;
    return wrapped_around(key->provider, key->type, stock_find(key->provider, key->type->name),
                          copy);
}

int wrapped_has(const void *keydata, int selection)
{
    return keydata != NULL ? FORWARD(keydata, has, selection) : 0;
}

int wrapped_match(const void *keydata1, const void *keydata2, int selection)
{
    struct twin other;
    const int same =
        twin_borrow(&other, keydata2, TO_ASK) ? FORWARD(keydata1, match, other.key, selection) : 0;

    twin_return(&other);
    return same;
}

int wrapped_validate(const void *keydata, int selection, int checktype)
{
    return FORWARD(keydata, validate, selection, checktype);
}

int wrapped_export(void *keydata, int selection, OSSL_CALLBACK *param_cb, void *cbarg)
{
    return FORWARD(keydata, export, selection, param_cb, cbarg);
}

int wrapped_get_params(void *keydata, OSSL_PARAM params[])
{
    return FORWARD(keydata, get_params, params);
}

/* A call that fails may still have changed the twin, so it is adopted either way. */
int wrapped_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct twin twin;

    if (!twin_borrow(&twin, keydata, TO_CHANGE))
        return 0;

    const int result = twin.stock->keymgmt.import(twin.key, selection, params);

    twin_adopt(keydata, twin.stock);
    return result;
}

int wrapped_set_params(void *keydata, const OSSL_PARAM params[])
{
    struct twin twin;

    if (!twin_borrow(&twin, keydata, TO_CHANGE))
        return 0;

    const int result = twin.stock->keymgmt.set_params(twin.key, params);

    twin_adopt(keydata, twin.stock);
    return result;
}

const OSSL_PARAM *wrapped_gettable_params(struct provider *provider,
                                          const struct wrapped_type *type)
{
    const struct stock *stock = stock_find_quietly(provider, type->name);

    return stock != NULL ? stock->keymgmt.gettable_params(stock->provctx) : NULL;
}

const OSSL_PARAM *wrapped_settable_params(struct provider *provider,
                                          const struct wrapped_type *type)
{
    const struct stock *stock = stock_find_quietly(provider, type->name);

    return stock != NULL ? stock->keymgmt.settable_params(stock->provctx) : NULL;
}
