/* The config that `fastec config` and `fastec run` extend. */
#ifndef BASE_H
#define BASE_H

#include "common/config_file.h"
#include "common/probe.h"

struct base {
    char *path; /* absolute, or NULL where there is no base */
    struct source source;
    const char *why_copied; /* why OpenSSL could not include it, or NULL */
    struct findings any, node;
};

/* Reads a base and finds out what it does. The name "none" stands for an empty one, and so does a
 * missing file if `may_be_missing`. Complains and returns false if fastec would harm it. Free the
 * base either way. */
bool base_open(struct base *base, const char *name, bool may_be_missing);

void base_free(struct base *base);

static inline struct view base_view(const struct base *base, const char *program)
{
    return (struct view){base->source.conf, program};
}

#endif
