#include "generator.h"

#include <openssl/crypto.h>

#include "support/error.h"

struct generator {
    const struct wrapped_type *type;
    struct provider *provider;
    const struct stock *stock;
    void *forwarded;      /* the default provider's generator */
    struct twin template; /* which that may point into */
};

void *wrapped_gen_init(struct provider *provider, const struct wrapped_type *type, int selection,
                       const OSSL_PARAM params[])
{
    const struct stock *stock = stock_find(provider, type->name);
    struct generator *generator = stock != NULL ? allocate(provider, sizeof *generator) : NULL;

    if (generator == NULL)
        return NULL;
    *generator = (struct generator){
        type, provider, stock, stock->keymgmt.gen_init(stock->provctx, selection, params), {0}};
    if (generator->forwarded != NULL)
        return generator;
    OPENSSL_free(generator);
    return NULL;
}

const OSSL_PARAM *wrapped_gen_settable_params(struct provider *provider,
                                              const struct wrapped_type *type)
{
    const struct stock *stock = stock_find_quietly(provider, type->name);

    return stock != NULL ? stock->keymgmt.gen_settable_params(NULL, stock->provctx) : NULL;
}

const OSSL_PARAM *wrapped_gen_gettable_params(struct provider *provider,
                                              const struct wrapped_type *type)
{
    const struct stock *stock = stock_find_quietly(provider, type->name);

    if (stock == NULL || stock->keymgmt.gen_gettable_params == NULL)
        return NULL;
    return stock->keymgmt.gen_gettable_params(NULL, stock->provctx);
}

int wrapped_gen_set_template(void *genctx, void *templ)
{
    struct generator *generator = genctx;
    struct twin twin;

    if (templ == NULL || !twin_borrow(&twin, templ, TO_ASK))
        return 0;
    twin_return(&generator->template);
    generator->template = twin;
    return generator->stock->keymgmt.gen_set_template(generator->forwarded, twin.key);
}

int wrapped_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    const struct generator *generator = genctx;

    return generator->stock->keymgmt.gen_set_params(generator->forwarded, params);
}

int wrapped_gen_get_params(void *genctx, OSSL_PARAM params[])
{
    const struct generator *generator = genctx;
    OSSL_FUNC_keymgmt_get_params_fn *get = generator->stock->keymgmt.gen_get_params;

    return get != NULL ? get(generator->forwarded, params) : 0;
}

void *wrapped_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    const struct generator *generator = genctx;
    const struct stock *stock = generator->stock;
    void *twin = stock->keymgmt.gen(generator->forwarded, cb, cbarg);
    const bool is_pair = twin != NULL && stock->keymgmt.has(twin, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
    struct wrapped_key *key = wrapped_around(generator->provider, generator->type, stock, twin);

    if (key != NULL && is_pair)
        wrapped_trace(key, "keygen", key->type->name);
    return key;
}

void wrapped_gen_cleanup(void *genctx)
{
    struct generator *generator = genctx;

    if (generator == NULL)
        return;
    generator->stock->keymgmt.gen_cleanup(generator->forwarded);
    twin_return(&generator->template);
    OPENSSL_free(generator);
}
