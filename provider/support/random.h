/* Secret random bytes, straight from the host's private generator, or from the kernel if that is
 * out of reach. Nothing is buffered, since a buffer would be copied by fork(). */
#ifndef PROVIDER_SUPPORT_RANDOM_H
#define PROVIDER_SUPPORT_RANDOM_H

#include "fastec/source.h"
#include "provider.h"

bool random_bytes(struct provider *provider, uint8_t *out, size_t len);

struct fastec_source random_source(struct provider *provider);

#endif
