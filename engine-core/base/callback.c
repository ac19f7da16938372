#include "base/callback.h"

bool fastec_call_back_source(const struct fastec_source *source, uint8_t *out, size_t len)
{
    return source->next(source->state, out, len);
}

bool fastec_call_back_hash(const struct fastec_sha256 *hash, uint8_t out[32], const uint8_t *in,
                           size_t len)
{
    return hash->digest(hash->state, out, in, len);
}

bool fastec_call_back_sha512(const struct fastec_sha512 *hash, uint8_t out[64], const uint8_t *head,
                             size_t head_len, const uint8_t *message, size_t len)
{
    return hash->digest(hash->state, out, head, head_len, message, len);
}
