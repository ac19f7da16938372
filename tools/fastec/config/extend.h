/* Turning fastec on in a base config, by including it and adding to its sections. */
#ifndef EXTEND_H
#define EXTEND_H

#include "base.h"

struct wishes {
    const char *module; /* NULL for the one that belongs with this command */
    const char *groups; /* as typed after --groups, or NULL to change no TLS setting */
    enum { OWN_KEYS_OFF, OWN_KEYS_ON, OWN_KEYS_AS_IN_BASE } own_keys;
    bool busy_keys, insist, trace;
};

/* The text of the new config, which has been seen to load and to prefer fastec. Otherwise it
 * complains and returns NULL. Free the text. */
char *extend(const struct base *base, const struct wishes *wishes);

#endif
