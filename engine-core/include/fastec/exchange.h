/* The key exchanges GLS254, EAC331 and EAC358, in the encodings that docs/formats.md defines.
 *
 * Every operation is constant-time in the private key, allocates nothing, wipes the stack that it
 * used, and may run in any number of threads. */
#ifndef FASTEC_EXCHANGE_H
#define FASTEC_EXCHANGE_H

#include <stddef.h>
#include <stdint.h>

#include "fastec/backend.h"
#include "fastec/point.h"
#include "fastec/status.h"

enum {
    FASTEC_PRIVATE_LEN = 32,
    FASTEC_PUBLIC_MAX = 91,
    FASTEC_SECRET_MAX = 45,
};

struct fastec_exchange {
    const char *kernels; /* the name of this build's back end */
    size_t public_len;
    size_t secret_len;

    /* Validates an untrusted public key of any length. */
    fastec_status (*decode_vartime)(struct fastec_point *out, const uint8_t *in, size_t len);

    /* Computes the public key, both as a point and as public_len bytes. */
    fastec_status (*public_key)(struct fastec_point *point, uint8_t *encoded,
                                const uint8_t private_key[FASTEC_PRIVATE_LEN]);

    /* Writes secret_len bytes. */
    fastec_status (*derive)(uint8_t *secret, const uint8_t private_key[FASTEC_PRIVATE_LEN],
                            const struct fastec_point *peer);

    /* public_key() and derive() in one, for a key that is used once. On failure it writes
     * neither. NULL in EAC's, which no hybrid group has. */
    fastec_status (*ephemeral)(uint8_t *encoded, uint8_t *secret,
                               const uint8_t private_key[FASTEC_PRIVATE_LEN],
                               const struct fastec_point *peer);
};

const struct fastec_exchange *fastec_gls254(fastec_backends allowed);
const struct fastec_exchange *fastec_eac331(fastec_backends allowed);
const struct fastec_exchange *fastec_eac358(fastec_backends allowed);

#endif
