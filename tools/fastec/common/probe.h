/* What a config really does. Loading one changes a process for good, so a child does it, and this
 * process must not have loaded any. */
#ifndef PROBE_H
#define PROBE_H

#include "settings.h"
#include "tls_groups.h"

enum { PROVIDER_NAME_MAX = 64 };

/* A name is empty where there is no such provider. */
struct findings {
    bool loaded;
    char error[512]; /* why not */

    bool has_default, fips_enforced;
    char fastec[PROVIDER_NAME_MAX]; /* the name under which it loaded */
    char fips[PROVIDER_NAME_MAX];   /* a provider of FIPS algorithms */
    char rival[PROVIDER_NAME_MAX];  /* any other with EC keys of its own, as for a TPM or a token */
    char ec_keys[PROVIDER_NAME_MAX], ecdsa[PROVIDER_NAME_MAX]; /* who is chosen for these */

    /* `accelerate` decides which standard key types fastec offers. It is preferred if it loaded and
     * is chosen for all of those, even if there are none. */
    bool offers_standard, preferred;

    /* Only with PROBE_TLS. */
    struct group_names known;
    struct offer offer;
    const CONF_VALUE *groups; /* the list that is in force, or NULL for OpenSSL's own */
};

enum probe_depth { PROBE_PROVIDERS, PROBE_TLS };

/* Returns found->loaded. With no `conf` in the view, the findings are stock OpenSSL's. */
bool probe(struct findings *found, struct view view, enum probe_depth depth);

#endif
