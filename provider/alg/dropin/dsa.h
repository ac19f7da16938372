/* DSA keys.
 *
 * The default provider makes, checks and verifies with every key. It would hold an imported private
 * half outside the secure heap, so we hold that, and make a twin for each call that needs one. If
 * the domain is well-formed, the key signs natively once that has earned a table. */
#ifndef PROVIDER_ALG_DROPIN_DSA_H
#define PROVIDER_ALG_DROPIN_DSA_H

#include "algorithm.h"
#include "dsa_cache.h"
#include "state.h"
#include "wrapped.h"

struct dsa_key {
    struct wrapped_key base;
    OSSL_PARAM
    *others; /* all of the key but its private half, or NULL if the native form is empty */

    size_t q_bits; /* 0 if the key cannot sign natively */
    struct dsa_cache_key group;
    uint8_t *numbers; /* where the group's domain points */
};

extern const struct wrapped_type dsa_type;
extern const struct algorithm dsa_algorithm;
extern const OSSL_DISPATCH dsa_signature_functions[];
extern const struct key_codec dsa_encoders[];

/* RFC 6979 takes as many bits of the digest as q has, and OpenSSL's DSA as many whole bytes. Where
 * those differ, two digests would share a nonce and so give the key away. This raises an error
 * then. */
bool dsa_key_check_deterministic(const struct wrapped_key *key);

#endif
