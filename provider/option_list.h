/* The options of the provider's config section, each with its default. options.c has a parser for
 * each, and `fastec check` reports any other name. */
#ifndef PROVIDER_OPTION_LIST_H
#define PROVIDER_OPTION_LIST_H

#define FASTEC_OPTIONS(OPTION)                                                                     \
    OPTION(backend, "auto")                                                                        \
    OPTION(accelerate, "all")                                                                      \
    OPTION(method, "splitting")                                                                    \
    OPTION(dsa_cache_mb, "16")                                                                     \
    OPTION(trace, "no")

#endif
