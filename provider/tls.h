/* The groups and signature schemes that libssl learns from us. */
#ifndef PROVIDER_TLS_H
#define PROVIDER_TLS_H

#include "provider.h"

OSSL_FUNC_provider_get_capabilities_fn tls_capabilities;

#endif
