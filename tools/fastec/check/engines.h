/* Defaults that take EC or DSA keys away from fastec. A config's `engines` section can set them. */
#ifndef ENGINES_H
#define ENGINES_H

/* Describes the ENGINE or method that is the default for keys of this type, in place of OpenSSL's
 * own; or returns NULL. The text lasts until the next call. */
const char *default_override(const char *key_type);

#endif
