/* The parameter by which a signer asks for a deterministic nonce. */
#ifndef PROVIDER_ALG_NONCE_TYPE_H
#define PROVIDER_ALG_NONCE_TYPE_H

/* The headers of OpenSSL 3.0 lack it. */
#define NONCE_TYPE "nonce-type"

enum { NONCE_HEDGED, NONCE_DETERMINISTIC };

#endif
