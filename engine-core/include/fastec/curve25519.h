/* X25519 and Ed25519, in the encodings of RFC 7748 and RFC 8032. They accept what OpenSSL does.
 *
 * Every operation but verification is constant-time in the private key and wipes the stack that it
 * used. All allocate nothing, and may run in any number of threads. */
#ifndef FASTEC_CURVE25519_H
#define FASTEC_CURVE25519_H

#include "fastec/backend.h"
#include "fastec/exchange.h"
#include "fastec/source.h"
#include "fastec/status.h"
#include "fastec/table.h"

enum { FASTEC_25519_LEN = 32, FASTEC_ED25519_SIGNATURE_LEN = 64 };

struct fastec_curve25519 {
    const char *kernels; /* the name of this build's back end */
    bool in_plain_c;     /* whether the ladder multiplies in plain C */

    /* Takes any 32 bytes as the peer's key, and refuses only a secret of zero. */
    fastec_status (*derive)(uint8_t secret[32], const uint8_t private_key[32],
                            const uint8_t peer[32]);

    /* The rest are NULL in a build without tables. */

    fastec_status (*x25519_public_key)(uint8_t out[32], const uint8_t private_key[32]);
    fastec_status (*ed25519_public_key)(uint8_t out[32], const uint8_t private_key[32],
                                        const struct fastec_sha512 *hash);

    /* `public_key` is not checked. Signing one message under two different public keys reveals the
     * private key. */
    fastec_status (*sign)(uint8_t signature[64], const uint8_t private_key[32],
                          const uint8_t public_key[32], const uint8_t *message, size_t len,
                          const struct fastec_sha512 *hash);

    /* The base is the 32 bytes of an Ed25519 public key. */
    const struct fastec_table_maker *key_tables;

    /* Accepts when s is below the order and sG - hA encodes to R, with no cofactor. A may have any
     * order, and need not be encoded canonically. `table` is A's, or NULL. */
    fastec_status (*verify_vartime)(const uint8_t signature[64], const uint8_t public_key[32],
                                    const void *table, const uint8_t *message, size_t len,
                                    const struct fastec_sha512 *hash);

    struct fastec_exchange exchange; /* see fastec_x25519() */
};

const struct fastec_curve25519 *fastec_curve25519(fastec_backends allowed);

/* X25519 in the form of the other exchanges. It is whole in a build without tables too. */
const struct fastec_exchange *fastec_x25519(fastec_backends allowed);

#endif
