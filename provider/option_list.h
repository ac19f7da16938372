/* The options of the provider's config section that concern no one algorithm, each with its
 * default. alg/option_list.h has the others. */
#ifndef PROVIDER_OPTION_LIST_H
#define PROVIDER_OPTION_LIST_H

#define PROVIDER_OPTIONS(OPTION)                                                                   \
    OPTION(backend, "auto")                                                                        \
    OPTION(own_keys, "yes")                                                                        \
    OPTION(trace, "no")

#endif
