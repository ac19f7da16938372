/* A provider that has X25519MLKEM768 under the same name and code point as we do, as oqs-provider
 * has. It lends out the hybrids of a fastec in a library context of its own, which traces nothing.
 */
#include <openssl/core_dispatch.h>
#include <openssl/crypto.h>
#include <openssl/provider.h>
#include <string.h>

enum { HYBRIDS = 2 };

static OSSL_PROVIDER *lender;

static const OSSL_ALGORITHM *query_operation(void *provctx, int operation, int *no_store)
{
    static OSSL_ALGORITHM keys[HYBRIDS + 1], kems[HYBRIDS + 1];
    OSSL_ALGORITHM *const lent = operation == OSSL_OP_KEM ? kems : keys, *next = lent;

    (void)provctx;
    if (operation != OSSL_OP_KEM && operation != OSSL_OP_KEYMGMT)
        return NULL;
    for (const OSSL_ALGORITHM *each = OSSL_PROVIDER_query_operation(lender, operation, no_store);
         each->algorithm_names != NULL; each++) {
        if (strstr(each->algorithm_names, "MLKEM") != NULL) {
            *next = *each;
            next++->property_definition = "provider=oqsprovider";
        }
    }
    return lent;
}

static int get_capabilities(void *provctx, const char *name, OSSL_CALLBACK *callback, void *arg)
{
    (void)provctx;
    return strcmp(name, "TLS-GROUP") != 0
           || OSSL_PROVIDER_get_capabilities(lender, name, callback, arg);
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
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();

    (void)handle;
    (void)in;
    if (OSSL_PROVIDER_load(libctx, "default") != NULL)
        lender = OSSL_PROVIDER_load(libctx, MODULE);
    *out = functions;
    *provctx = OSSL_PROVIDER_get0_provider_ctx(lender);
    return lender != NULL;
}
