/* Times one workload through EVP in several library contexts, interleaved.
 *
 * Peers, public keys and messages rotate from call to call. The results are checked: a derived
 * secret against the peer's, and the last signature by verifying it. */
#ifndef TIMER_TIMER_H
#define TIMER_TIMER_H

#include "contender.h"

enum workload {
    WORKLOAD_DERIVE,   /* EVP_PKEY_derive on a prepared context */
    WORKLOAD_SIDE,     /* one side of a TLS exchange: generate, export, import the peer's, derive */
    WORKLOAD_KEM,      /* both sides: generate, export, import, encapsulate, decapsulate */
    WORKLOAD_SIGN,     /* EVP_DigestSign, with its set-up */
    WORKLOAD_VERIFY,   /* EVP_DigestVerify, likewise, with keys replaced before they get a table */
    WORKLOAD_REVERIFY, /* the same with one key */
    WORKLOADS,
};

const char *workload_name(enum workload workload);

/* Sets each contender's `ns`, in about `seconds` once it has keys. Fails if any call does. */
bool timer_run(struct contender *contenders, size_t count, enum workload workload, double seconds);

#endif
