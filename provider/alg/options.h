/* What the algorithms keep in a provider: their options, and the cache of tables. */
#ifndef PROVIDER_ALG_OPTIONS_H
#define PROVIDER_ALG_OPTIONS_H

#include "alg/cache/table_cache.h"
#include "fastec/curve.h"

enum { CATALOG_MAX = 64 };

struct catalog_state {
    enum fastec_method method;

    /* The `accelerate` option. If it is a list and not `all`, these say what it names. */
    bool listed;
    uint64_t algorithms; /* a bit for each index of the catalog */
    uint64_t curves;     /* a bit for each index of fastec_curve() */

    struct table_cache tables;
};

#endif
