/* Keeps libcrypto's copies of our keys in other providers from going stale.
 *
 * support/copies.h describes the libcrypto bug, and handles the opposite direction. Once a key has
 * been copied for an operation, we refuse to change it. One that was copied only for a comparison
 * may change, but is not exported again: libcrypto then copies the other key instead. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_EXPORTS_H
#define PROVIDER_ALG_DROPIN_FORWARD_EXPORTS_H

#include "key.h"

/* Whether this is the callback by which libcrypto copies a key into another provider, and not, say,
 * that of EVP_PKEY_todata(). True if that cannot be known, as in a host with its own libcrypto. */
bool export_goes_to_provider(const struct dropin_key *key, OSSL_CALLBACK *callback);

/* Whether such an export is for an operation. A comparison selects less. */
static inline bool export_is_to_operate(int selection)
{
    return selection == OSSL_KEYMGMT_SELECT_ALL;
}

/* Records an export to a provider. False if the key's `fingerprint` has changed since the first. */
bool export_is_current(struct dropin_key *key, int selection, uint64_t fingerprint);

/* export_goes_to_provider() learns the callback by having libcrypto export a dummy key, the probe.
 * The key manager passes each import and export to these, which return true for the probe. */
bool probe_import(struct dropin_key *key, const OSSL_PARAM params[]);
bool probe_export(const struct dropin_key *key, OSSL_CALLBACK *callback);

#endif
