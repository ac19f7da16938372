/* Unsigned integer parameters, which are in the machine's byte order, to and from big-endian bytes.
 * The values may be secret: only the lengths affect the time, and no BIGNUM is made. */
#ifndef PROVIDER_SUPPORT_INTEGER_H
#define PROVIDER_SUPPORT_INTEGER_H

#include <openssl/core.h>
#include <stdbool.h>
#include <stdint.h>

/* Fails if the parameter has another type, or a value that does not fit. */
bool integer_from_param(uint8_t *out, size_t len, const OSSL_PARAM *param);

/* The length of a public value, or 0 if the parameter has another type. */
size_t integer_bits_vartime(const OSSL_PARAM *param);

/* Writes `len` bytes, the data of a parameter. */
void integer_to_native(uint8_t *out, const uint8_t *in, size_t len);

#endif
