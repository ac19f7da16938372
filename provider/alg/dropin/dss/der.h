/* SEQUENCE { r INTEGER, s INTEGER }, without the allocations of libcrypto's general parser.
 * A pair is r, then s, each big-endian and `len` bytes long, with len < 120. All of it is public.
 */
#ifndef PROVIDER_ALG_DROPIN_DSS_DER_H
#define PROVIDER_ALG_DROPIN_DSS_DER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The longest encoding of two numbers of this many bits. */
size_t dss_der_max(size_t bits);

/* Returns the encoding's length. */
size_t dss_der_encode(uint8_t *der, const uint8_t *pair, size_t len);

/* Succeeds exactly on the outputs of dss_der_encode(). */
bool dss_der_decode(uint8_t *pair, size_t len, const uint8_t *der, size_t der_len);

#endif
