#include "key.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "support/error.h"

struct dropin_key *dropin_new(struct provider *provider, const struct dropin_type *type)
{
    struct dropin_key *key = allocate(provider, type->size);

    if (key == NULL)
        return NULL;
    key->type = type;
    key->provider = provider;
    key->has_domain = !type->has_domains;
    atomic_init(&key->references, 1);
    return key;
}

struct dropin_key *dropin_around(struct provider *provider, const struct dropin_type *type,
                                 const struct stock *stock, void *twin)
{
    struct dropin_key *key = twin != NULL ? dropin_new(provider, type) : NULL;

    if (key == NULL) {
        twin_return(&(struct twin){stock, twin, true});
        return NULL;
    }
    atomic_store(&key->twin, twin);
    twin_adopt(key, stock, true);
    return key;
}

void dropin_hold(struct dropin_key **slot, struct dropin_key *key)
{
    if (key != NULL)
        atomic_fetch_add(&key->references, 1);
    dropin_free(*slot);
    *slot = key;
}

void dropin_free(void *keydata)
{
    struct dropin_key *key = keydata;

    if (key == NULL || atomic_fetch_sub(&key->references, 1) > 1)
        return;
    copy_freed(&key->mark);
    twin_drop(key);
    dropin_clear(key);
    OPENSSL_free(key);
}

bool dropin_reserve_private(struct dropin_key *key, size_t len)
{
    key->private_key = allocate_secret(key->provider, len);
    key->private_len = len;
    return key->private_key != NULL;
}

void dropin_clear(struct dropin_key *key)
{
    free_secret(key->provider, key->private_key, key->private_len);
    key->private_key = NULL;
    key->has_public = false;
    key->has_domain = !key->type->has_domains;
    if (key->type->clear != NULL)
        key->type->clear(key);
}

static int import_into(const OSSL_PARAM params[], void *arg)
{
    const struct twin *twin = arg;

    return STOCK(twin->stock, keymgmt_import, KEYMGMT_IMPORT)(twin->key, OSSL_KEYMGMT_SELECT_ALL,
                                                              params);
}

/* The twin gets the built-in method, even if the default has been replaced since the key was
 * made. */
static bool make_twin(struct twin *twin, struct dropin_key *key)
{
    const struct dropin_type *type = key->type;

    twin->key = STOCK(twin->stock, keymgmt_new, KEYMGMT_NEW)(twin->stock->provctx);
    if (twin->key == NULL)
        return false;
    if (type->methods != NULL && type->methods->twin_is_foreign(key->provider, twin->key)
        && !type->methods->restore_builtin(twin->key))
        return false;
    return (type->export == NULL
            || type->export(key, OSSL_KEYMGMT_SELECT_ALL, import_into, twin) > 0)
           && (key->private_key == NULL || type->protect == NULL
               || type->protect(key->provider, twin));
}

bool twin_borrow(struct twin *out, const struct dropin_key *key, enum twin_purpose purpose)
{
    /* Caching the twin does not change the key's value, so const is cast away. */
    struct dropin_key *self = (struct dropin_key *)key;
    const struct stock *stock = stock_find(key->provider, &key->type->keymgmt);
    struct twin made = {stock, NULL, true};

    *out = (struct twin){stock, stock != NULL ? atomic_load(&self->twin) : NULL, false};
    if (stock == NULL || out->key != NULL)
        return out->key != NULL;
    if (!make_twin(&made, self)) {
        twin_return(&made);
        return false;
    }
    if (key->private_key != NULL
        && (purpose == TO_ASK || (purpose == TO_OPERATE && !key->type->can_change)))
        *out = made;
    else if (atomic_compare_exchange_strong(&self->twin, &out->key, made.key))
        out->key = made.key;
    else
        twin_return(&made); /* another thread was first */
    return true;
}

void twin_return(const struct twin *twin)
{
    if (twin->temporary && twin->key != NULL)
        STOCK(twin->stock, keymgmt_free, KEYMGMT_FREE)(twin->key);
}

void twin_drop(struct dropin_key *key)
{
    void *twin = atomic_exchange(&key->twin, NULL);

    if (twin != NULL)
        twin_return(&(struct twin){stock_find(key->provider, &key->type->keymgmt), twin, true});
}

void twin_adopt(struct dropin_key *key, const struct stock *stock, bool is_new)
{
    const struct dropin_type *type = key->type;
    const struct twin twin = {stock, atomic_load(&key->twin), false};

    key->adopted = true;
    dropin_clear(key);
    if (type->adopt == NULL
        || (type->methods != NULL && type->methods->twin_is_foreign(key->provider, twin.key)))
        return;
    errors_hold(key->provider);
    type->adopt(key, &twin);
    errors_drop(key->provider);
    /* An older twin may be in use by one of stock's contexts. In a host with its own libcrypto, a
     * twin with a method is out of reach, so another could not be protected. */
    if (is_new && type->protect != NULL && key->private_key != NULL
        && (type->methods == NULL || !key->provider->owns_libctx))
        twin_drop(key);
}

struct inspector {
    OSSL_CALLBACK *callback;
    void *arg;
};

/* The parameters are a copy, which stock may free without wiping. */
static int inspect_and_wipe(const OSSL_PARAM params[], void *arg)
{
    const struct inspector *inspector = arg;
    const OSSL_PARAM *private_key = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);
    int ok = inspector->callback(params, inspector->arg);

    if (private_key != NULL)
        OPENSSL_cleanse(private_key->data, private_key->data_size);
    return ok;
}

void twin_inspect(const struct twin *twin, OSSL_CALLBACK *callback, void *arg)
{
    STOCK(twin->stock, keymgmt_export, KEYMGMT_EXPORT)
    (twin->key, OSSL_KEYMGMT_SELECT_ALL, inspect_and_wipe, &(struct inspector){callback, arg});
}
