#include "stock.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "support/error.h"

/* Any key manager that every build of the default provider has. */
static const struct stock_name anchor = {OSSL_OP_KEYMGMT, "RSA", NULL};

static bool is_named(const OSSL_ALGORITHM *algorithm, const struct stock_name *name)
{
    const char *names = algorithm->algorithm_names, *properties = algorithm->property_definition;
    const char *format = name->format != NULL ? name->format : "";
    const size_t len = strlen(properties), tail = strlen(format);

    return text_is((struct text){names, strcspn(names, ":")}, name->name) && len >= tail
           && text_equal(properties + len - tail, format);
}

/* The default provider's tables are static data of libcrypto. */
static const OSSL_DISPATCH *find_table(const OSSL_PROVIDER *stock, const struct stock_name *name)
{
    int no_cache;
    const OSSL_ALGORITHM *list = OSSL_PROVIDER_query_operation(stock, name->operation, &no_cache);
    const OSSL_DISPATCH *table = NULL;

    for (const OSSL_ALGORITHM *a = list; table == NULL && a != NULL && a->algorithm_names; a++)
        if (is_named(a, name))
            table = a->implementation;
    OSSL_PROVIDER_unquery_operation(stock, name->operation, list);
    return table;
}

static struct stock *find_cached(struct provider *provider, const struct stock_name *name)
{
    struct stock *stock = atomic_load(&provider->stock);

    while (stock != NULL && stock->name != name)
        stock = stock->next;
    return stock;
}

static struct stock *add(struct provider *provider, const struct stock_name *name)
{
    struct stock *stock = allocate(provider, sizeof *stock);

    if (stock == NULL)
        return NULL;
    /* Ignoring fips=yes is safe, since a query for FIPS never selects our operations. It is needed
     * to export and write a key that we made before the program turned FIPS on. */
    stock->anchor = EVP_KEYMGMT_fetch(provider->libctx, anchor.name, STOCK_PROPERTY ",-fips");
    if (stock->anchor == NULL) {
        OPENSSL_free(stock);
        RAISE(provider, ERROR_UNAVAILABLE, "%s needs the default provider: activate it too",
              name->name);
        return NULL;
    }
    stock->name = name;
    stock->functions = find_table(EVP_KEYMGMT_get0_provider(stock->anchor), name);
    stock->provctx = OSSL_PROVIDER_get0_provider_ctx(EVP_KEYMGMT_get0_provider(stock->anchor));

    /* Racing threads each add an entry. The entries are equal, so any of them serves. */
    stock->next = atomic_load(&provider->stock);
    while (!atomic_compare_exchange_weak(&provider->stock, &stock->next, stock))
        continue;
    return stock;
}

const struct stock *stock_find(struct provider *provider, const struct stock_name *name)
{
    const struct stock *stock = find_cached(provider, name);

    if (stock == NULL)
        stock = add(provider, name);
    if (stock == NULL || stock->functions != NULL)
        return stock;
    RAISE(provider, ERROR_UNAVAILABLE, "the default provider lacks %s", name->name);
    return NULL;
}

const struct stock *stock_find_quietly(struct provider *provider, const struct stock_name *name)
{
    const struct stock *stock = find_cached(provider, name);

    if (stock != NULL)
        return stock->functions != NULL ? stock : NULL;
    errors_hold(provider);
    stock = stock_find(provider, name);
    errors_drop(provider);
    return stock;
}

const OSSL_PARAM *stock_list_params(const struct stock *stock, int id, void *context)
{
    OSSL_FUNC_signature_gettable_ctx_params_fn *list =
        stock != NULL ? OSSL_FUNC_signature_gettable_ctx_params(dispatch_find(stock->functions, id))
                      : NULL;

    return list != NULL ? list(context, stock->provctx) : NULL;
}

const OSSL_PARAM *stock_list_fixed(struct provider *provider, const struct stock_name *name, int id)
{
    const struct stock *stock = stock_find_quietly(provider, name);
    OSSL_FUNC_keymgmt_gettable_params_fn *list =
        stock != NULL ? OSSL_FUNC_keymgmt_gettable_params(dispatch_find(stock->functions, id))
                      : NULL;

    return list != NULL ? list(stock->provctx) : NULL;
}

/* The list is static, so a default provider in a scratch library context has the same one. */
const OSSL_PARAM *stock_import_types(const struct stock_name *keymgmt, int selection)
{
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *loaded = libctx != NULL ? OSSL_PROVIDER_load(libctx, "default") : NULL;
    const struct stock stock = {.functions = loaded != NULL ? find_table(loaded, keymgmt) : NULL};
    const OSSL_PARAM *types = stock.functions != NULL ? STOCK(&stock, keymgmt_import_types,
                                                              KEYMGMT_IMPORT_TYPES)(selection)
                                                      : NULL;

    if (loaded != NULL)
        OSSL_PROVIDER_unload(loaded);
    OSSL_LIB_CTX_free(libctx);
    return types;
}

struct group_filter {
    const char *key_type;
    OSSL_CALLBACK *callback;
    void *arg;
};

static int filter_group(const OSSL_PARAM params[], void *arg)
{
    const struct group_filter *filter = arg;
    const OSSL_PARAM *key_type = OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ALG);

    if (key_type == NULL || !text_is(text_of_param(key_type), filter->key_type))
        return 1;
    return filter->callback(params, filter->arg);
}

int stock_announce_groups(struct provider *provider, const char *key_type, OSSL_CALLBACK *callback,
                          void *arg)
{
    const struct stock *stock = stock_find_quietly(provider, &anchor);

    return stock == NULL
           || OSSL_PROVIDER_get_capabilities(EVP_KEYMGMT_get0_provider(stock->anchor), "TLS-GROUP",
                                             filter_group,
                                             &(struct group_filter){key_type, callback, arg});
}

void stock_release(struct provider *provider)
{
    for (struct stock *stock = atomic_load(&provider->stock), *next; stock != NULL; stock = next) {
        next = stock->next;
        if (compat_must_free_methods())
            EVP_KEYMGMT_free(stock->anchor);
        OPENSSL_free(stock);
    }
}
