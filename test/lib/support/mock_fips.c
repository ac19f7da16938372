/* A provider that poses as the FIPS module. It lends out the algorithms of a default provider in a
 * library context of its own, under the property fips=yes, and has no key files. */
#include <openssl/core_dispatch.h>
#include <openssl/crypto.h>
#include <openssl/provider.h>

enum { OPERATIONS = OSSL_OP_KEM + 1, ALGORITHMS_MAX = 256 };

static OSSL_LIB_CTX *libctx;
static OSSL_PROVIDER *lender;
static OSSL_ALGORITHM lent[OPERATIONS][ALGORITHMS_MAX];

static const OSSL_ALGORITHM *query_operation(void *provctx, int operation, int *no_store)
{
    (void)provctx;
    *no_store = 0;
    return operation < OPERATIONS ? lent[operation] : NULL;
}

static int get_capabilities(void *provctx, const char *name, OSSL_CALLBACK *callback, void *arg)
{
    (void)provctx;
    return OSSL_PROVIDER_get_capabilities(lender, name, callback, arg);
}

static void borrow(int operation)
{
    const OSSL_ALGORITHM *list = OSSL_PROVIDER_query_operation(lender, operation, &(int){0});

    for (size_t i = 0; list != NULL && list[i].algorithm_names != NULL && i + 1 < ALGORITHMS_MAX;
         i++) {
        lent[operation][i] = list[i];
        lent[operation][i].property_definition = "provider=fips,fips=yes";
    }
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (void (*)(void))query_operation},
        {OSSL_FUNC_PROVIDER_GET_CAPABILITIES, (void (*)(void))get_capabilities},
        {0, NULL},
    };

    (void)handle;
    (void)in;
    if (lender == NULL) {
        libctx = OSSL_LIB_CTX_new();
        lender = OSSL_PROVIDER_load(libctx, "default");
        for (int operation = 1; lender != NULL && operation < OPERATIONS; operation++)
            borrow(operation);
        /* From 4.0 a generator looks for its cipher under the name of the provider that offered it.
         */
        OSSL_PROVIDER_add_builtin(libctx, "fips", OSSL_provider_init);
        OSSL_PROVIDER_load(libctx, "fips");
    }
    *out = functions;
    *provctx = OSSL_PROVIDER_get0_provider_ctx(lender);
    return lender != NULL;
}
