/* Contenders on a command line. Each takes three arguments: CONFIG PROVIDER ALGORITHM, where the
 * algorithm is a key type, EC:CURVE or DSA:FILE. */
#ifndef BENCH_ARGUMENTS_H
#define BENCH_ARGUMENTS_H

#include <openssl/crypto.h>
#include <string.h>

#include "contender.h"
#include "support.h"

enum { CONTENDER_ARGUMENTS = 3 };

static inline struct contender contender_from(char **arguments)
{
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();
    char *group = strchr(arguments[2], ':');

    require(libctx != NULL && OSSL_LIB_CTX_load_config(libctx, arguments[0]) > 0,
            "cannot load a config");
    if (group != NULL)
        *group++ = '\0';
    return (struct contender){
        .libctx = libctx, .provider = arguments[1], .key_type = arguments[2], .group = group};
}

#endif
