/* What the holder of a private key can tell from a signature. */
#ifndef SUPPORT_NONCES_H
#define SUPPORT_NONCES_H

#include "operations.h"

/* The nonce of a signature from op_sign(), for BN_free(). `order` is kind_order(). */
BIGNUM *nonce_recover(const struct material *material, const EVP_PKEY *key, const BIGNUM *order,
                      const struct bytes *signature, const void *message, size_t len);

#endif
