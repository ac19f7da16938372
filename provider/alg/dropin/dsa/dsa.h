/* DSA keys.
 *
 * Stock makes and checks every key. We hold the private half, and make a twin for each call that
 * needs one. A key signs natively once its domain has a table, and verifies natively once it has a
 * table of its own. */
#ifndef PROVIDER_ALG_DROPIN_DSA_DSA_H
#define PROVIDER_ALG_DROPIN_DSA_DSA_H

#include "alg/dropin/forward/key.h"
#include "algorithm.h"
#include "fastec/dsa.h"

#define DSA_OID "1.2.840.10040.4.1"

/* p, g and q, and then y. The whole struct identifies a table in the cache. */
struct dsa_numbers {
    size_t p_len, q_len;
    uint8_t bytes[];
};

struct dsa_key {
    struct dropin_key base;

    /* Every parameter of a private key except x, or NULL if the twin holds the key. */
    OSSL_PARAM *others;

    size_t q_bits; /* 0 if the key cannot sign natively */
    bool verifies; /* whether it can verify natively */
    struct fastec_dsa_key view;
    struct dsa_numbers *numbers; /* where the view points */
};

extern const struct dropin_type dsa_type;
extern const struct algorithm dsa_algorithm;
extern const struct operation dsa_files[], dsa_signatures[];

#endif
