/* The options that concern particular algorithms, each with its default, and the list of all
 * options. `fastec check` reports any other name. */
#ifndef PROVIDER_ALG_OPTION_LIST_H
#define PROVIDER_ALG_OPTION_LIST_H

#include "../option_list.h"

#define DROPIN_OPTIONS(OPTION)                                                                     \
    OPTION(accelerate, "all")                                                                      \
    OPTION(method, "splitting")                                                                    \
    OPTION(dsa_cache_mb, "16")                                                                     \
    OPTION(verify_cache_mb, "0")

#define FASTEC_OPTIONS(OPTION) PROVIDER_OPTIONS(OPTION) DROPIN_OPTIONS(OPTION)

#endif
