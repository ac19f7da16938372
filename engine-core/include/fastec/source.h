/* How randomness, nonces and hashes enter the core. */
#ifndef FASTEC_SOURCE_H
#define FASTEC_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

#endif
