/* DSA keys.
 *
 * The default provider makes and checks every key. It would hold an imported private half outside
 * the secure heap, so we hold that, and make a twin for each call that needs one. A key signs
 * natively once its domain has earned a table, and verifies natively once it has earned its own. */
#ifndef PROVIDER_ALG_DROPIN_DSA_DSA_H
#define PROVIDER_ALG_DROPIN_DSA_DSA_H

#include "alg/dropin/forward/key.h"
#include "alg/options.h"
#include "algorithm.h"
#include "fastec/dsa.h"

/* p, g and q, and then y. With their lengths they are the name of a table. */
struct dsa_numbers {
    size_t p_len, q_len;
    uint8_t bytes[];
};

struct dsa_key {
    struct wrapped_key base;

    /* All of a private key but its private half, or NULL if the twin holds the key. */
    OSSL_PARAM *others;

    size_t q_bits; /* 0 if the key cannot sign natively */
    bool verifies; /* whether it can do that natively */
    struct fastec_dsa_key view;
    struct dsa_numbers *numbers; /* where the view points */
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
