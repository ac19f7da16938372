/* Turning fastec on in a base config, by including it and adding to its sections. */
#ifndef EXTEND_H
#define EXTEND_H

#include "base.h"
#include "draft.h"

struct wishes {
    const char *module; /* NULL for the one that belongs with this command */
    enum {
        OWN_KEYS_OFF,
        OWN_KEYS_AS_IN_BASE, /* for a base that loads fastec already */
        OWN_KEYS_AND_GROUPS, /* for a base that was opened with PROBE_TLS */
    } own_keys;
    bool trace;
};

/* The text of the new config, which has been seen to load and to prefer fastec. Otherwise it
 * complains and returns NULL. Free the text. */
char *extend(const struct base *base, const struct wishes *wishes);

/* Puts fastec's groups ahead of the base's, in a section of TLS settings. */
void extend_groups(struct draft *draft, const char *section, const struct findings *base);

#endif
