/* DSA keys.
 *
 * The default provider makes, checks and verifies with every key. A private key whose domain is
 * well-formed is read back as well, and signs natively once that domain has earned a table. */
#ifndef PROVIDER_ALG_DROPIN_DSA_H
#define PROVIDER_ALG_DROPIN_DSA_H

#include "algorithm.h"
#include "dsa_cache.h"
#include "state.h"
#include "wrapped.h"

struct dsa_key {
    struct wrapped_key base;
    struct dsa_cache_key group;
    size_t q_bits;        /* 0 if the native form is empty */
    uint8_t *numbers;     /* where the domain points */
    uint8_t *private_key; /* q_len bytes of secure memory */
};

extern const struct wrapped_type dsa_type;
extern const struct algorithm dsa_algorithm;
extern const OSSL_DISPATCH dsa_signature_functions[];
extern const struct key_encoder dsa_encoders[];

#endif
