/* The libraries that bench_libraries can time. Each offers one function, which makes the keys for
 * an operation and returns its task, or a task without a call if it has no such operation.
 *
 *   keygen     from a private key to the encoded public key
 *   exchange   from a peer's encoded public key to the secret, validation included
 *   derive     the same from a point that needs no decompression
 *   sign       a 64-byte message, its hash and the nonce included
 *   verify     likewise, with a public key that is already decoded, where the library has such a
 *            form
 *   encapsulate, decapsulate
 *              ML-KEM's. The first starts from the peer's encoded key, and checks it. Its `keygen`
 *              draws the private key too
 *
 * An exchange must give the peer's secret. Signing is checked by the signatures that `verify`
 * takes, which the same call makes. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "fastec/backend.h"
#include "interleave.h"

enum { PEER_MESSAGE_LEN = 64 };

struct peer_operation {
    const char *name;
    bool (*call)(void *state, size_t input);
};

/* Finds an operation in a list that ends with NULLs. */
struct task peer_task(const struct peer_operation *offered, const char *operation, void *state);

/* An algorithm of ours may be followed by a slash and a value of the `backend` option. */
fastec_backends peer_backends(const char *algorithm);

struct task core_task(const char *algorithm, const char *operation);
struct task core25519_task(const char *algorithm, const char *operation);
struct task core_mlkem_task(const char *algorithm, const char *operation);
struct task lib25519_task(const char *algorithm, const char *operation);
struct task crrl_task(const char *algorithm, const char *operation);
struct task aws_lc_task(const char *algorithm, const char *operation);
struct task secp256k1_task(const char *algorithm, const char *operation);

#endif
