/* The one symbol that the loadable module exports. */
#include "builtin.h"

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    return fastec_provider_init(handle, in, out, provctx);
}
