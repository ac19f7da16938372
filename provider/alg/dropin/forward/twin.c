#include "twin.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "key.h"
#include "support/error.h"

static int fill(const OSSL_PARAM params[], void *arg)
{
    const struct twin *twin = arg;

    return twin->stock->keymgmt.import(twin->key, OSSL_KEYMGMT_SELECT_ALL, params);
}

static bool worth_keeping(const struct wrapped_key *key, enum twin_purpose purpose)
{
    return key->private_key == NULL || purpose == TO_CHANGE
           || (purpose == TO_OPERATE && !key->type->sheds_twins);
}

bool twin_borrow(struct twin *out, const struct wrapped_key *key, enum twin_purpose purpose)
{
    /* Making the twin does not change what the key is. */
    struct wrapped_key *self = (struct wrapped_key *)key;
    const struct stock *stock = stock_find(key->provider, key->type->name);

    *out = (struct twin){stock, stock != NULL ? atomic_load(&self->twin) : NULL, false};
    if (stock == NULL || out->key != NULL)
        return out->key != NULL;

    struct twin made = {stock, stock->keymgmt.new(stock->provctx), true};

    if (made.key == NULL || key->type->export(self, OSSL_KEYMGMT_SELECT_ALL, fill, &made) <= 0) {
        twin_return(&made);
        return false;
    }
    if (!worth_keeping(key, purpose))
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
        twin->stock->keymgmt.free(twin->key);
}

void twin_adopt(struct wrapped_key *key, const struct stock *stock)
{
    const struct twin twin = {stock, atomic_load(&key->twin), true};

    key->adopted = true;
    wrapped_clear(key);
    errors_hold(key->provider);
    key->type->adopt(key, &twin);
    errors_drop(key->provider);
    if (key->type->sheds_twins && key->private_key != NULL) {
        atomic_store(&key->twin, NULL);
        twin_return(&twin);
    }
}

struct inspector {
    OSSL_CALLBACK *callback;
    void *arg;
};

/* The parameters are a copy, which the default provider may free without wiping. */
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
    twin->stock->keymgmt.export(twin->key, OSSL_KEYMGMT_SELECT_ALL, inspect_and_wipe,
                                &(struct inspector){callback, arg});
}
