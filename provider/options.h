/* The options of the provider's config section, which docs/configuration.md describes. */
#ifndef PROVIDER_OPTIONS_H
#define PROVIDER_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "fastec/backend.h"

struct provider;

struct options {
    fastec_backends backends;
    bool own_keys;
    enum { TRACE_NO, TRACE_YES, TRACE_ONCE } trace;
};

/* A parser gets the value in lower case, without trailing commas. It returns NULL, or what is
 * wrong with the value. */
struct option {
    const char *name, *fallback;
    const char *(*parse)(struct provider *provider, const char *value);
};

/* For a list of option_list.h, whose parsers are named parse_NAME. */
#define OPTION_ENTRY(name, fallback) {#name, fallback, parse_##name},

/* Runs each parser. A value that we do not understand is an error. */
bool options_parse(struct provider *provider, const struct option table[], size_t count);

/* Fills provider->options. */
bool options_read(struct provider *provider);

/* Whether a value is one of the words for yes, or one of those for no. */
bool option_is_yes(const char *value);
bool option_is_no(const char *value);

#endif
