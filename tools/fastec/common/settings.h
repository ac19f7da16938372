/* Reading an OpenSSL config the way that libcrypto does. Sections and names may be NULL. */
#ifndef SETTINGS_H
#define SETTINGS_H

#include <openssl/conf.h>
#include <stdbool.h>

/* The settings that name a config's init section. Node has its own, and ignores the usual one. */
#define ANY_PROGRAM "openssl_conf"
#define NODE "nodejs_conf"

/* The name of our Groups line. The prefix keeps it from replacing the base's. */
#define OUR_GROUPS "fastec.Groups"

/* A config as one kind of program reads it. */
struct view {
    const CONF *conf;
    const char *program; /* ANY_PROGRAM or NODE */
};

/* libcrypto ignores a prefix that ends in a dot, which lets a section repeat a name. */
bool setting_is(const CONF_VALUE *setting, const char *name);

/* The value of the last setting of this name in a section, or NULL. */
const char *setting_value(const STACK_OF(CONF_VALUE) * section, const char *name);

/* Whether a value is this word, ignoring case and any commas and blanks around it. */
bool value_is(const char *value, const char *word);

bool value_is_no(const char *value);

const STACK_OF(CONF_VALUE) * section_named(const CONF *conf, const char *name);

/* The name of the program's init section, which lists the modules to run; or NULL. */
const char *init_section_name(struct view view);

/* The line that runs one of libcrypto's modules, such as "providers" or "ssl_conf", and the name of
 * the section that it gives; or NULL. A module may run more than once: these are the last run's. */
const CONF_VALUE *module_line(struct view view, const char *module);
const char *module_section(struct view view, const char *module);

/* Iterates over the settings of all runs of a module, in order. NULL follows the last. */
struct cursor {
    const CONF *conf;
    const char *module;
    const STACK_OF(CONF_VALUE) * init, *section;
    int line, at;
};

struct cursor module_settings(struct view view, const char *module);
const CONF_VALUE *next_setting(struct cursor *cursor);

/* The name of the section with the TLS settings that every program gets, or NULL. */
const char *tls_section(struct view view);

/* Whether a TLS setting is a list of groups. */
bool is_group_list(const CONF_VALUE *setting);

/* The lists of groups in all sections of TLS settings, in order. Free only the stack. */
STACK_OF(CONF_VALUE) * group_lists(struct view view);

/* The default properties in force, or NULL. */
const char *default_properties(struct view view);

/* An entry is a line of a list of providers. Its value names the provider's own section. */
const char *entry_name(const CONF *conf, const CONF_VALUE *entry);
const CONF_VALUE *entry_named(struct view view, const char *name);

/* The first entry with this word in its name or in its module's file name. Entries without
 * `activate` are skipped, unless `or_inactive` is set. */
const CONF_VALUE *entry_containing(struct view view, const char *word, bool or_inactive);

/* fastec's entry and its section. `loaded_as` is the name under which it loaded; if that is empty,
 * they are guessed from the names. */
const CONF_VALUE *fastec_entry(struct view view, const char *loaded_as);
const STACK_OF(CONF_VALUE) * fastec_options(struct view view, const char *loaded_as);

/* Whether both providers are listed, and in this order. */
bool listed_before(struct view view, const char *first, const char *second);

#endif
