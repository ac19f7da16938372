/* Hashing for libraries that bring none, by OpenSSL with the algorithm fetched once. */
#ifndef BENCH_DIGEST_H
#define BENCH_DIGEST_H

#include <openssl/evp.h>

#include "support.h"

static inline EVP_MD_CTX *digest_new(const char *name)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();

    require(ctx != NULL && EVP_DigestInit_ex2(ctx, EVP_MD_fetch(NULL, name, NULL), NULL) > 0,
            "no such digest");
    return ctx;
}

static inline bool digest_compute(void *ctx, uint8_t *out, const uint8_t *in, size_t len)
{
    return EVP_DigestInit_ex2(ctx, NULL, NULL) > 0 && EVP_DigestUpdate(ctx, in, len) > 0
           && EVP_DigestFinal_ex(ctx, out, NULL) > 0;
}

#endif
