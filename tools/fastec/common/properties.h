/* What a config's default properties ask for. libcrypto has no public parser for them. */
#ifndef PROPERTIES_H
#define PROPERTIES_H

#include "settings.h"

/* A program's own clause about `provider` overrides the first of these, but not the second. */
#define PREFER_CLAUSE "?provider=fastec"
#define INSIST_CLAUSE "?fastec.preferred=yes"

/* The setting by which the config asks for FIPS, in any spelling, or NULL. */
const CONF_VALUE *fips_request(struct view view);

/* The provider other than fastec that the properties ask for, or NULL. The name lasts until the
 * next call. */
const char *other_preference(struct view view);

/* Whether the properties have INSIST_CLAUSE. */
bool has_insist_clause(struct view view);

/* Whether there is a clause such as `provider!=legacy`. A query may name a property only once, so
 * that leaves no room for PREFER_CLAUSE. */
bool excludes_a_provider(struct view view);

/* The config's properties with fastec's clauses added. Free it. */
char *properties_with_fastec(struct view view, bool insist);

#endif
