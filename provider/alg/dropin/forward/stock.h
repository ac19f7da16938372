/* "Stock" is OpenSSL's default provider. What we do not run natively, we forward straight to its
 * dispatch functions: going through EVP would come back to us. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_STOCK_H
#define PROVIDER_ALG_DROPIN_FORWARD_STOCK_H

#include "provider.h"

/* Names one of stock's dispatch tables. It must be static, since its address is a cache key. */
struct stock_name {
    int operation;
    const char *name;   /* the first of the algorithm's names */
    const char *format; /* the suffix of an encoder's or a decoder's properties; otherwise NULL */
};

struct stock {
    const OSSL_DISPATCH *functions;
    void *provctx;

    const struct stock_name *name;
    EVP_KEYMGMT *anchor; /* keeps the default provider loaded */
    struct stock *next;
};

/* Looks the table up on first use. Raises an error if stock lacks it or is not active. */
const struct stock *stock_find(struct provider *provider, const struct stock_name *name);

/* The same without an error, for calls that libcrypto makes whether or not it will use us. */
const struct stock *stock_find_quietly(struct provider *provider, const struct stock_name *name);

/* Stock's function with this id, or NULL. Later releases' functions take the type of a 3.0 one. */
#define STOCK(stock, type, id)                                                                     \
    ((OSSL_FUNC_##type##_fn *)dispatch_find((stock)->functions, OSSL_FUNC_##id)->function)

/* Calls a function that lists a context's parameters. NULL if `stock` is NULL or lacks it. */
const OSSL_PARAM *stock_list_params(const struct stock *stock, int id, void *context);

/* Defines such a function of ours, for a list that does not depend on the context. */
#define STOCK_LIST(function, name, id)                                                             \
    static const OSSL_PARAM *function(void *ctx, void *provctx)                                    \
    {                                                                                              \
        (void)ctx;                                                                                 \
        return stock_list_params(stock_find_quietly(provctx, &(name)), OSSL_FUNC_##id, NULL);      \
    }

/* The same for a function that takes no context, as a key manager's and an encoder's do. */
const OSSL_PARAM *stock_list_fixed(struct provider *provider, const struct stock_name *name,
                                   int id);

/* A key manager's `import_types`, which libcrypto calls without a provider context. */
const OSSL_PARAM *stock_import_types(const struct stock_name *keymgmt, int selection);

/* For a struct algorithm. */
int stock_announce_groups(struct provider *provider, const char *key_type, OSSL_CALLBACK *callback,
                          void *arg);

void stock_release(struct provider *provider);

#endif
