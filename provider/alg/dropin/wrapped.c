#include "wrapped.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "error.h"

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
    key->type->clear(key);
    OPENSSL_free(key);
}

void wrapped_hold(struct wrapped_key **slot, struct wrapped_key *key)
{
    if (key != NULL)
        atomic_fetch_add(&key->references, 1);
    wrapped_free(*slot);
    *slot = key;
}

struct newborn {
    const struct stock *stock;
    void *twin;
};

static int fill_twin(const OSSL_PARAM params[], void *arg)
{
    const struct newborn *newborn = arg;

    return newborn->stock->keymgmt.import(newborn->twin, OSSL_KEYMGMT_SELECT_ALL, params);
}

void *wrapped_twin(const struct wrapped_key *key, const struct stock **stock)
{
    /* Making the twin does not change what the key is. */
    struct wrapped_key *self = (struct wrapped_key *)key;
    void *twin = atomic_load(&self->twin);

    *stock = stock_find(key->provider, key->type->name);
    if (*stock == NULL)
        return NULL;
    if (twin != NULL)
        return twin;

    struct newborn newborn = {*stock, (*stock)->keymgmt.new((*stock)->provctx)};

    if (newborn.twin == NULL)
        return NULL;
    if ((key->type->export == NULL
         || key->type->export(self, OSSL_KEYMGMT_SELECT_ALL, fill_twin, &newborn))
        && atomic_compare_exchange_strong(&self->twin, &twin, newborn.twin))
        return newborn.twin;
    (*stock)->keymgmt.free(newborn.twin);
    return twin; /* another thread's, or NULL after a failure */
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

void wrapped_inspect(const struct stock *stock, void *twin, OSSL_CALLBACK *callback, void *arg)
{
    stock->keymgmt.export(twin, OSSL_KEYMGMT_SELECT_ALL, inspect_and_wipe,
                          &(struct inspector){callback, arg});
}

static void adopt(struct wrapped_key *key, const struct stock *stock, void *twin)
{
    const struct host *host = &key->provider->host;

    key->adopted = true;
    key->type->clear(key);
    host->set_error_mark(host->handle);
    key->type->adopt(key, stock, twin);
    host->pop_error_to_mark(host->handle);
}

/* A key around a twin that the default provider has just made, or has failed to. */
static void *wrap(struct provider *provider, const struct wrapped_type *type,
                  const struct stock *stock, void *twin)
{
    struct wrapped_key *key = twin != NULL ? wrapped_new(provider, type) : NULL;

    if (key != NULL) {
        atomic_store(&key->twin, twin);
        adopt(key, stock, twin);
    } else if (twin != NULL) {
        stock->keymgmt.free(twin);
    }
    return key;
}

void wrapped_trace(const struct wrapped_key *key, const char *operation, const char *algorithm)
{
    const struct host *host = &key->provider->host;
    const struct stock *stock;
    char group[64] = "";
    OSSL_PARAM request[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, group, sizeof group - 1),
        OSSL_PARAM_END,
    };

    if (key->provider->options.trace == TRACE_NO)
        return;
    host->set_error_mark(host->handle);

    void *twin = wrapped_twin(key, &stock);

    if (twin != NULL)
        stock->keymgmt.get_params(twin, request);
    host->pop_error_to_mark(host->handle);
    trace(key->provider, operation, algorithm, group, FORWARDED);
}

void *wrapped_dup(const void *keydata_from, int selection)
{
    const struct wrapped_key *key = keydata_from;
    const struct stock *stock;
    void *twin = wrapped_twin(key, &stock);

    if (twin == NULL)
        return NULL;
    return wrap(key->provider, key->type, stock, stock->keymgmt.dup(twin, selection));
}

int wrapped_has(const void *keydata, int selection)
{
    const struct stock *stock;
    void *twin = keydata != NULL ? wrapped_twin(keydata, &stock) : NULL;

    return twin != NULL && stock->keymgmt.has(twin, selection);
}

int wrapped_match(const void *keydata1, const void *keydata2, int selection)
{
    const struct stock *stock;
    void *a = wrapped_twin(keydata1, &stock);
    void *b = a != NULL ? wrapped_twin(keydata2, &stock) : NULL;

    return b != NULL && stock->keymgmt.match(a, b, selection);
}

int wrapped_validate(const void *keydata, int selection, int checktype)
{
    const struct stock *stock;
    void *twin = wrapped_twin(keydata, &stock);

    return twin != NULL && stock->keymgmt.validate(twin, selection, checktype);
}

/* A call that fails may still have changed the twin, so it is adopted either way. */
int wrapped_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    const struct stock *stock;
    void *twin = wrapped_twin(keydata, &stock);

    if (twin == NULL)
        return 0;

    int ok = stock->keymgmt.import(twin, selection, params);

    adopt(keydata, stock, twin);
    return ok;
}

int wrapped_set_params(void *keydata, const OSSL_PARAM params[])
{
    const struct stock *stock;
    void *twin = wrapped_twin(keydata, &stock);

    if (twin == NULL)
        return 0;

    int ok = stock->keymgmt.set_params(twin, params);

    adopt(keydata, stock, twin);
    return ok;
}

int wrapped_export(void *keydata, int selection, OSSL_CALLBACK *param_cb, void *cbarg)
{
    const struct stock *stock;
    void *twin = wrapped_twin(keydata, &stock);

    return twin != NULL && stock->keymgmt.export(twin, selection, param_cb, cbarg);
}

int wrapped_get_params(void *keydata, OSSL_PARAM params[])
{
    const struct stock *stock;
    void *twin = wrapped_twin(keydata, &stock);

    return twin != NULL && stock->keymgmt.get_params(twin, params);
}

const OSSL_PARAM *wrapped_gettable_params(struct provider *provider,
                                          const struct wrapped_type *type)
{
    const struct stock *stock = stock_find(provider, type->name);

    return stock != NULL ? stock->keymgmt.gettable_params(stock->provctx) : NULL;
}

const OSSL_PARAM *wrapped_settable_params(struct provider *provider,
                                          const struct wrapped_type *type)
{
    const struct stock *stock = stock_find(provider, type->name);

    return stock != NULL ? stock->keymgmt.settable_params(stock->provctx) : NULL;
}

void *wrapped_gen_init(struct provider *provider, const struct wrapped_type *type, int selection,
                       const OSSL_PARAM params[])
{
    const struct stock *stock = stock_find(provider, type->name);
    struct wrapped_generator *generator =
        stock != NULL ? allocate(provider, sizeof *generator) : NULL;

    if (generator == NULL)
        return NULL;
    *generator = (struct wrapped_generator){
        type, provider, stock, stock->keymgmt.gen_init(stock->provctx, selection, params)};
    if (generator->twin != NULL)
        return generator;
    OPENSSL_free(generator);
    return NULL;
}

const OSSL_PARAM *wrapped_gen_settable_params(struct provider *provider,
                                              const struct wrapped_type *type)
{
    const struct stock *stock = stock_find(provider, type->name);

    return stock != NULL ? stock->keymgmt.gen_settable_params(NULL, stock->provctx) : NULL;
}

int wrapped_gen_set_template(void *genctx, void *templ)
{
    const struct wrapped_generator *generator = genctx;
    const struct stock *stock;
    void *twin = templ != NULL ? wrapped_twin(templ, &stock) : NULL;

    return twin != NULL && stock->keymgmt.gen_set_template(generator->twin, twin);
}

int wrapped_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    const struct wrapped_generator *generator = genctx;

    return generator->stock->keymgmt.gen_set_params(generator->twin, params);
}

void *wrapped_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    const struct wrapped_generator *generator = genctx;
    const struct stock *stock = generator->stock;
    void *twin = stock->keymgmt.gen(generator->twin, cb, cbarg);
    struct wrapped_key *key = wrap(generator->provider, generator->type, stock, twin);

    if (key != NULL && stock->keymgmt.has(twin, OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        wrapped_trace(key, "keygen", key->type->name);
    return key;
}

void wrapped_gen_cleanup(void *genctx)
{
    struct wrapped_generator *generator = genctx;

    if (generator != NULL)
        generator->stock->keymgmt.gen_cleanup(generator->twin);
    OPENSSL_free(generator);
}
