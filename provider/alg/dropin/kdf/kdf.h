/* TLS13-KDF, the key schedule of TLS 1.3. */
#ifndef PROVIDER_ALG_DROPIN_KDF_KDF_H
#define PROVIDER_ALG_DROPIN_KDF_KDF_H

#include "algorithm.h"

extern const struct algorithm tls13_kdf_algorithm;

#endif
