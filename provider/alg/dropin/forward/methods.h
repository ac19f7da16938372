/* EC and DSA keys whose operations belong to an ENGINE, an EC_KEY_METHOD or a DSA_METHOD. Such a
 * key often holds only a placeholder for its private half, so it gets no native form.
 *
 * Stock gives each new key the method that is the process's default at that moment. Its keys are
 * EC_KEY and DSA objects, and this is the only file that relies on that. In a host with its own
 * libcrypto those are out of reach, and this file leaves them alone. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_METHODS_H
#define PROVIDER_ALG_DROPIN_FORWARD_METHODS_H

#include "key.h"

extern const struct dropin_methods ec_methods, dsa_methods;

/* The error text for a key that reaches us without its method: see DROPS_KEY_METHODS. */
#define METHOD_LOST(type, way_out)                                                                 \
    "the key's private half is missing or does not match its public half. If it has its own " type \
    ", OpenSSL 4 lets only the default provider use that: " way_out " fastec's option accelerate"

/* For an `imported_halves`. An import is that of a legacy key if it `lacks` this parameter. With no
 * public half to check against, a private half too short to be a real one counts as a placeholder.
 */
enum halves halves_of_legacy_key(const struct provider *provider, int selection,
                                 const OSSL_PARAM params[], const char *lacks);

/* A `protect` for DSA. Like stock's decoder, it also marks the private half for constant time. */
bool dsa_twin_protect(const struct provider *provider, struct twin *twin);

/* Whether an ENGINE is the default for the digest with this NID. */
bool digest_has_engine(int nid);

#endif
