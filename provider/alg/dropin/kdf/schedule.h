/* The two steps of TLS 1.3's key schedule, from section 7.1 of RFC 8446. */
#ifndef PROVIDER_ALG_DROPIN_KDF_SCHEDULE_H
#define PROVIDER_ALG_DROPIN_KDF_SCHEDULE_H

#include "alg/dropin/forward/stock.h"

/* `data` is NULL for an input that is absent. */
struct octets {
    const uint8_t *data;
    size_t len;
};

enum { SCHEDULE_FIELD_MAX = 255, SCHEDULE_BLOCKS_MAX = 255 };

struct schedule_step {
    const struct stock *digest; /* SHA-256 or SHA-384 */
    size_t hash_len;

    /* The label is `prefix` and then `label`. It has at most SCHEDULE_FIELD_MAX bytes, as does the
     * context. */
    struct octets key, salt, prefix, label, context;
    uint8_t *out;
    size_t out_len;
};

/* HKDF-Expand-Label of `key`, which is as long as a hash, for up to SCHEDULE_BLOCKS_MAX hashes. */
bool schedule_expand(const struct schedule_step *step);

/* HKDF-Extract of `key`, salted with Derive-Secret of `salt` and the label. Zeros stand for either
 * if it is absent. The salt and the output are as long as a hash. */
bool schedule_extract(const struct schedule_step *step);

#endif
