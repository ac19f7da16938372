/* EVP_PKEY_derive_SKEY(), from OpenSSL 3.6.
 *
 * It first asks the exchange's provider to manage the secret key, and leaves an error queued when
 * it must turn to another. We manage none: ciphers take only their own provider's keys. */
#ifndef PROVIDER_SECRET_KEY_H
#define PROVIDER_SECRET_KEY_H

#include "provider.h"

/* For the start of a derivation: removes that error, if it is the newest. */
void secret_key_drop_lookup_error(const struct provider *provider);

#endif
