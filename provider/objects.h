/* Our OIDs in the process's table of objects.
 *
 * libcrypto finds the decoder and the signature for an OID by the object's name. For an unnamed OID
 * it uses the dotted text, which it truncates for ours. So each needs a name of its key type. */
#ifndef PROVIDER_OBJECTS_H
#define PROVIDER_OBJECTS_H

#include "algorithm.h"

enum { OBJECT_NAMES_SIZE = 256 };

struct object_names {
    char all[OBJECT_NAMES_SIZE]; /* the key type's names, then those that others gave its OID */
    const char *known_as;        /* the one of them by which libcrypto finds the object */
};

/* The table is the process's, and another instance, the application or its config may have been
 * there first. That is no failure. */
void object_register(struct object_names *out, const struct provider *provider,
                     const struct algorithm *algorithm);

#endif
