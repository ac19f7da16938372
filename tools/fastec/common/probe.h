/* Finds out what a config does, by loading it. That cannot be undone, so it happens in a child
 * process. The caller must not have loaded any config. */
#ifndef PROBE_H
#define PROBE_H

#include "settings.h"
#include "tls_groups.h"

enum { PROVIDER_NAME_MAX = 64 };

/* A name is empty where there is no such provider. */
struct findings {
    bool loaded;
    char error[512]; /* if not loaded */

    bool has_default, fips_enforced;
    char fastec[PROVIDER_NAME_MAX];      /* the name under which it loaded */
    char fips[PROVIDER_NAME_MAX];        /* a provider of FIPS algorithms */
    char third_party[PROVIDER_NAME_MAX]; /* a third party with EC keys, such as a TPM */
    char ec_keys[PROVIDER_NAME_MAX], ecdsa[PROVIDER_NAME_MAX]; /* what a fetch returns */

    /* `accelerate` decides which standard key types fastec offers. It is preferred if it loaded and
     * a fetch returns it for each of those, even if there are none. */
    bool offers_standard, preferred;

    /* Only with PROBE_TLS. */
    struct group_names known;
    struct group_list offered;
    const CONF_VALUE *groups; /* the list that is in force, or NULL for OpenSSL's own */
};

enum probe_depth { PROBE_PROVIDERS, PROBE_TLS };

/* Returns found->loaded. With no `conf` in the view, the findings are stock OpenSSL's. */
bool probe(struct findings *found, struct view view, enum probe_depth depth);

#endif
