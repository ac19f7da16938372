/* DSA, in a domain that is known only at run time.
 *
 * Integers are big-endian. Signing is constant-time, refuses a private key outside [1, q) and wipes
 * the stack that it used. Nothing allocates or locks. Nonces are drawn as fastec/curve.h describes,
 * with q for n. */
#ifndef FASTEC_DSA_H
#define FASTEC_DSA_H

#include <stddef.h>
#include <stdint.h>

#include "fastec/backend.h"
#include "fastec/source.h"
#include "fastec/status.h"
#include "fastec/table.h"

enum {
    FASTEC_DSA_P_BITS_MAX = 10000,
    FASTEC_DSA_Q_BITS_MAX = 521,
    FASTEC_DSA_P_LEN_MAX = (FASTEC_DSA_P_BITS_MAX + 7) / 8,
    FASTEC_DSA_Q_LEN_MAX = (FASTEC_DSA_Q_BITS_MAX + 7) / 8,
};

/* A domain is well-formed when p and q are odd, above 1, within the limits and written with no
 * leading zero, q has no more bits than p, and 1 < g < p. It is valid when, besides, q is a
 * probable prime and g^q = 1 mod p. Signing does not depend on p being prime, so that is not
 * tested. */
struct fastec_dsa_domain {
    const uint8_t *p, *q, *g;
    size_t p_len, q_len; /* g is p_len bytes long */
};

/* A public key is well-formed, or valid, when both (p, q, g) and (p, q, y) are. */
struct fastec_dsa_key {
    struct fastec_dsa_domain domain;
    const uint8_t *y; /* p_len bytes */
};

/* Working memory for one call's long numbers, which would not fit a small stack: scratch_size
 * bytes, with FASTEC_ALIGNMENT. It need not be cleared before, and holds no secret after. */
struct fastec_dsa_scratch;

struct fastec_dsa {
    const char *kernels; /* the name of this build's back end */

    size_t scratch_size;

    struct fastec_table_maker domain_tables; /* to sign in a struct fastec_dsa_domain */
    struct fastec_table_maker key_tables;    /* to verify under a struct fastec_dsa_key */

    /* Whether the q_len bytes are in [1, q). */
    fastec_status (*check_private)(const struct fastec_dsa_domain *domain,
                                   const uint8_t *private_key);

    /* Writes r, then s. They and the private key are q_len bytes each. The digest is truncated to
     * q_len bytes, as in OpenSSL. That agrees with FIPS 186-4 for every size of q that it
     * allows. */
    fastec_status (*sign)(uint8_t *signature, const void *table, const uint8_t *private_key,
                          const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces, struct fastec_dsa_scratch *scratch);

    /* The same signature, slowly: this validates the domain on every call. */
    fastec_status (*sign_without_table)(uint8_t *signature, const struct fastec_dsa_domain *domain,
                                        const uint8_t *private_key, const uint8_t *digest,
                                        size_t digest_len, const struct fastec_source *nonces,
                                        struct fastec_dsa_scratch *scratch);

    /* Reads r, then s, and takes the digest as signing does. `table` is the key's. */
    fastec_status (*verify_vartime)(const uint8_t *signature, const void *table,
                                    const uint8_t *digest, size_t digest_len,
                                    struct fastec_dsa_scratch *scratch);
};

/* NULL in a build without tables. */
const struct fastec_dsa *fastec_dsa(fastec_backends allowed);

#endif
