/* Reading an OpenSSL config the way that libcrypto does. Sections and names may be NULL. */
#ifndef SETTINGS_H
#define SETTINGS_H

#include <openssl/conf.h>
#include <stdbool.h>

/* libcrypto ignores a prefix that ends in a dot, which lets a section repeat a name. */
bool setting_is(const CONF_VALUE *setting, const char *name);

/* The value of the last setting of this name in a section, or NULL. */
const char *setting_value(const STACK_OF(CONF_VALUE) * section, const char *name);

const STACK_OF(CONF_VALUE) * section_named(const CONF *conf, const char *name);

/* The section that configures one of libcrypto's modules, such as "providers" or "ssl_conf". */
const STACK_OF(CONF_VALUE) * section_of_module(const CONF *conf, const char *module);

/* The entry of the providers' section that stands for fastec, or NULL. Its value names fastec's own
 * section. */
const CONF_VALUE *entry_of_fastec(const CONF *conf);

#endif
