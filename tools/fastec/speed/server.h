/* The cost of a TLS 1.3 handshake to a server with a P-256 certificate and OpenSSL's defaults. */
#ifndef SPEED_SERVER_H
#define SPEED_SERVER_H

#include "contender.h"

/* Sets the `ns` of two contenders, whose key types are TLS groups. Fails unless the expected
 * provider has each. */
bool time_servers(struct contender pair[2]);

#endif
