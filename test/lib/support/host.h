/* An application that loads the module, and stops at the first thing that is wrong. */
#ifndef SUPPORT_HOST_H
#define SUPPORT_HOST_H

#include <openssl/types.h>
#include <stdbool.h>

#include "curve_list.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Prints the place, the text and OpenSSL's errors, and aborts. */
_Noreturn void host_fail(const char *file, int line, const char *text);

#define REQUIRE(condition) ((condition) ? (void)0 : host_fail(__FILE__, __LINE__, #condition))

/* Options under which nothing that fastec can do is forwarded. */
#define ALL_NATIVE                                                                                 \
    "accelerate = " STANDARD_CURVES(NAME_AND_COMMA) "DSA,X25519,ED25519,X25519MLKEM768,TLS13-"     \
                                                    "KDF\n"
#define NAME_AND_COMMA(name, usual_name, len) name ","

/* An option that loads the module whose cache gives a table at the first use. */
#define TABLES_AT_ONCE "module = " MODULE_AT_ONCE "\n"

/* Gives a library context, or the default one, a config that prefers fastec and holds these lines
 * in its section. Nothing is activated. */
void host_configure(OSSL_LIB_CTX *libctx, const char *options);

/* The same, but activates fastec and the default provider. */
void host_activate(OSSL_LIB_CTX *libctx, const char *options);

/* A new library context after host_activate(). */
OSSL_LIB_CTX *host_open(const char *options);

/* A new library context with the default provider alone. */
OSSL_LIB_CTX *host_open_stock(void);

bool host_is_ours(const EVP_PKEY *key);

#endif
