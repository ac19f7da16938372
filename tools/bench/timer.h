/* Times EVP operations in several library contexts at once.
 *
 * The contenders take turns in short batches, so that a change in the machine's speed falls on all
 * alike, and each is judged by its best batch. Keys and messages rotate from call to call. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include <openssl/types.h>
#include <stdbool.h>
#include <stddef.h>

enum workload {
    WORKLOAD_DERIVE, /* EVP_PKEY_derive on a prepared context */
    WORKLOAD_SIDE,   /* one side of a TLS exchange: generate, export, import the peer's, derive */
    WORKLOAD_SIGN,   /* EVP_DigestSign of 64 bytes, with its set-up */
    WORKLOAD_VERIFY, /* EVP_DigestVerify, likewise */
};

struct contender {
    OSSL_LIB_CTX *libctx;
    const char *provider; /* that must turn out to hold the keys */
    const char *key_type;
    const char *curve; /* for EC keys, and otherwise NULL */
    double ns;         /* the result, per call */
};

const char *workload_name(enum workload workload);

/* Takes about `seconds` in all. Fails if any call does, with the cause on OpenSSL's error queue. */
bool timer_run(struct contender *contenders, size_t count, enum workload workload, double seconds);

#endif
