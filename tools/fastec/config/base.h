/* The config that `fastec config` and `fastec run` extend. */
#ifndef BASE_H
#define BASE_H

#include "common/config_file.h"
#include "common/probe.h"

struct base {
    char *path; /* absolute, or NULL where there is no base */
    struct config_file file;
    const char *why_copied;    /* why it must be copied and not included, or NULL */
    struct findings any, node; /* for ANY_PROGRAM and NODE */
};

/* Reads a base and finds out what it does. The name "none" stands for an empty one, and so does a
 * missing file if `may_be_missing`. Complains and returns false if it cannot be read, or fastec
 * would override its choices. Call base_free() either way. */
bool base_open(struct base *base, const char *name, bool may_be_missing);

void base_free(struct base *base);

static inline struct view base_view(const struct base *base, const char *program)
{
    return (struct view){base->file.conf, program};
}

#endif
