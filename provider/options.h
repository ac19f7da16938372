/* The options of the provider's config section, which docs/configuration.md describes. */
#ifndef PROVIDER_OPTIONS_H
#define PROVIDER_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "fastec/backend.h"
#include "fastec/curve.h"

struct provider;

struct options {
    fastec_features features;
    enum fastec_method method;
    uint32_t accelerated;  /* one bit for each index that catalog_find_target() gives */
    bool listed;           /* whether those were named one by one, and not by `all` */
    size_t dsa_cache_size; /* in bytes */
    bool trace;
};

/* Fills provider->options. A value that we do not understand is an error. */
bool options_read(struct provider *provider);

#endif
