/* Contenders on a command line. Each takes three arguments: CONFIG PROVIDER ALGORITHM, where the
 * algorithm is a key type, EC:CURVE or DSA:FILE. */
#ifndef BENCH_ARGUMENTS_H
#define BENCH_ARGUMENTS_H

#include <openssl/crypto.h>
#include <string.h>

#include "contender.h"
#include "support.h"

enum { CONTENDER_ARGUMENTS = 3 };

static inline OSSL_LIB_CTX *library_from(const char *config)
{
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();

    require(libctx != NULL && OSSL_LIB_CTX_load_config(libctx, config) > 0, "cannot load a config");
    return libctx;
}

static inline struct contender contender_from(char **arguments)
{
    OSSL_LIB_CTX *libctx = library_from(arguments[0]);
    char *group = strchr(arguments[2], ':');

    if (group != NULL)
        *group++ = '\0';
    return (struct contender){
        .libctx = libctx, .provider = arguments[1], .key_type = arguments[2], .group = group};
}

#endif
