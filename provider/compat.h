/* Numbers and names from releases after 3.0, whose headers a module may have been built with. An
 * earlier libcrypto ignores the functions that it does not know. */
#ifndef PROVIDER_COMPAT_H
#define PROVIDER_COMPAT_H

#include <openssl/core_dispatch.h>
#include <openssl/crypto.h>
#include <stdbool.h>

#include "provider.h"

#ifndef OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT
#define OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT 12
#define OSSL_FUNC_KEM_AUTH_DECAPSULATE_INIT 13
#endif

#ifndef OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS
#define OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS 15
#define OSSL_FUNC_KEYMGMT_GEN_GETTABLE_PARAMS 16
#endif

#ifndef OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES
#define OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES 26
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT 27
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_UPDATE 28
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_FINAL 29
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_INIT 30
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_UPDATE 31
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL 32
#endif

/* NIST's category of strength against a quantum computer, or 0 for none. */
#define SECURITY_CATEGORY "security-category"

/* The signature that a streamed verification will check. */
#define SIGNATURE_PARAM "signature"

/* The function with this id in a dispatch table, as the type of a function of 3.0 that has the same
 * parameters. NULL if the table lacks it. */
#define FIND_AS(type, table, id) ((type *)dispatch_find(table, OSSL_FUNC_##id)->function)

/* From 4.1 a context owns the methods fetched from it, and frees them before its providers. */
static inline bool methods_outlive_their_context(void)
{
    return OpenSSL_version_num() < 0x40100000;
}

/* EVP_PKEY_derive_SKEY(), from 3.6, first asks the exchange's provider to manage the secret key,
 * and leaves an error queued when it must turn to another. We manage none: ciphers take only their
 * own provider's keys. For the start of a derivation, this removes that error if it is the newest.
 */
void secret_key_drop_lookup_error(const struct provider *provider);

#endif
