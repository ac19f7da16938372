/* Turning fastec on in a base config, by including it and adding to its sections. */
#ifndef EXTEND_H
#define EXTEND_H

#include "base.h"

struct extend_options {
    const char *module; /* NULL for the one that belongs with this command */
    const char *groups; /* as typed after --groups, or NULL to change no TLS setting */
    enum { OWN_KEYS_OFF, OWN_KEYS_ON, OWN_KEYS_AS_IN_BASE } own_keys;
    bool busy_keys, insist, trace;
};

/* Returns the new config, after testing that it loads and prefers fastec; or complains and returns
 * NULL. Free the text. */
char *extend(const struct base *base, const struct extend_options *options);

#endif
