/* The schemes by the atomic method. */
#ifndef SCHEME_ATOMIC_METHOD_H
#define SCHEME_ATOMIC_METHOD_H

#include "atomic/blinded.h"
#include "scheme/ecdsa.h"

OUTLINE fastec_status atomic_public_key(struct fastec_point *out, const uint8_t *private_key,
                                        const struct fastec_source *blinding)
{
    return ec_public_key(out, private_key, atomic_multiply_base, blinding);
}

OUTLINE fastec_status atomic_sign(uint8_t *signature, const uint8_t *private_key,
                                  const uint8_t *digest, size_t len,
                                  const struct fastec_source *nonces,
                                  const struct fastec_source *blinding)
{
    return ecdsa_sign(signature, private_key, digest, len, nonces, atomic_multiply_base, blinding);
}

OUTLINE fastec_status atomic_derive(uint8_t *secret, const uint8_t *private_key,
                                    const struct fastec_point *peer,
                                    const struct fastec_source *blinding)
{
    return ec_derive(secret, private_key, peer, atomic_multiply, blinding);
}

#endif
