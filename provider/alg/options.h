/* What the drop-in key types keep in a provider: their options, and the cache of tables. */
#ifndef PROVIDER_ALG_OPTIONS_H
#define PROVIDER_ALG_OPTIONS_H

#include "alg/cache/table_cache.h"
#include "fastec/curve.h"

/* What `accelerate` can name, as bit numbers. The curves count up from 0. */
enum { TARGET_X25519 = 61, TARGET_ED25519, TARGET_DSA };

struct catalog_state {
    enum fastec_method method;
    uint64_t accelerated; /* a bit for each target */
    bool listed;          /* whether those were named one by one, and not by `all` */
    struct table_cache tables;
};

static inline bool is_accelerated(const struct provider *provider, int target)
{
    return provider->catalog->accelerated >> target & 1;
}

#endif
