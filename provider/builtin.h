/* fastec as a provider built into a program, from libfastec.a. Link GMP and libcrypto too.
 *
 *     OSSL_PROVIDER_add_builtin(libctx, "fastec", fastec_provider_init);
 *     OSSL_PROVIDER_load(libctx, "default");
 *     OSSL_PROVIDER_load(libctx, "fastec");
 */
#ifndef FASTEC_BUILTIN_H
#define FASTEC_BUILTIN_H

#include <openssl/core.h>

#ifdef __cplusplus
extern "C" {
#endif

OSSL_provider_init_fn fastec_provider_init;

#ifdef __cplusplus
}
#endif

#endif
