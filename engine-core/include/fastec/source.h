/* How randomness, nonces and hashes enter the core. */
#ifndef FASTEC_SOURCE_H
#define FASTEC_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How much stack a callback may use and still have it wiped when the operation ends. The deepest of
 * libcrypto's hashes, SHA-512 with AVX2, aligns its frame to 2 KB and takes up to 4. */
enum { FASTEC_CALLBACK_STACK = 5120 };

/* A stream of secret bytes. Each call writes the next len bytes, or returns false. */
struct fastec_source {
    bool (*next)(void *state, uint8_t *out, size_t len);
    void *state;
};

/* SHA-256 of one buffer, which may hold secrets. Returns false on failure. */
struct fastec_sha256 {
    bool (*digest)(void *state, uint8_t out[32], const uint8_t *in, size_t len);
    void *state;
};

/* SHA-512 of `head`, which may hold secrets, followed by `message`. Returns false on failure. */
struct fastec_sha512 {
    bool (*digest)(void *state, uint8_t out[64], const uint8_t *head, size_t head_len,
                   const uint8_t *message, size_t len);
    void *state;
};

/* For a caller that handles a secret outside any operation of the core: calls the function, then
 * wipes the registers and FASTEC_CALLBACK_STACK bytes of stack. */
bool fastec_call_and_wipe(bool (*function)(void *state), void *state);

#endif
