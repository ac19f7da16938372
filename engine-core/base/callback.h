/* Every call from the core to its caller's code. cmake/stack_depths.py looks for these names, and
 * adds FASTEC_CALLBACK_STACK to their depth. */
#ifndef BASE_CALLBACK_H
#define BASE_CALLBACK_H

#include "fastec/source.h"

bool fastec_call_back_source(const struct fastec_source *source, uint8_t *out, size_t len);
bool fastec_call_back_hash(const struct fastec_sha256 *hash, uint8_t out[32], const uint8_t *in,
                           size_t len);
bool fastec_call_back_sha512(const struct fastec_sha512 *hash, uint8_t out[64], const uint8_t *head,
                             size_t head_len, const uint8_t *message, size_t len);

#endif
