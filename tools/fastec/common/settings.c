#include "settings.h"

#include <string.h>
#include <strings.h>

#include "messages.h"

static const char *without_prefix(const char *name)
{
    const char *dot = strchr(name, '.');

    return dot != NULL ? dot + 1 : name;
}

bool setting_is(const CONF_VALUE *setting, const char *name)
{
    return strcmp(without_prefix(setting->name), name) == 0;
}

const char *setting_value(const STACK_OF(CONF_VALUE) * section, const char *name)
{
    for (int i = sk_CONF_VALUE_num(section) - 1; i >= 0; i--)
        if (setting_is(sk_CONF_VALUE_value(section, i), name))
            return sk_CONF_VALUE_value(section, i)->value;
    return NULL;
}

bool value_is(const char *value, const char *word)
{
    static const char padding[] = " \t,";
    const size_t len = strlen(word);

    if (value == NULL)
        return false;
    value += strspn(value, padding);
    return strncasecmp(value, word, len) == 0 && value[len + strspn(value + len, padding)] == '\0';
}

bool value_is_no(const char *value)
{
    return value_is(value, "no") || value_is(value, "off") || value_is(value, "false")
           || value_is(value, "0");
}

const STACK_OF(CONF_VALUE) * section_named(const CONF *conf, const char *name)
{
    return conf != NULL && name != NULL ? NCONF_get_section(conf, name) : NULL;
}

/* For the names that take no prefix. NCONF_get_string() would also look in the default section. */
static const char *exact_value(const STACK_OF(CONF_VALUE) * section, const char *name)
{
    for (int i = 0; i < sk_CONF_VALUE_num(section); i++)
        if (strcmp(sk_CONF_VALUE_value(section, i)->name, name) == 0)
            return sk_CONF_VALUE_value(section, i)->value;
    return NULL;
}

const char *init_section_name(struct view view)
{
    return exact_value(section_named(view.conf, "default"), view.program);
}

/* A module's name may have a suffix, as in `providers.2`, but no prefix. */
static bool runs_module(const CONF_VALUE *setting, const char *module)
{
    const size_t len = strcspn(setting->name, ".");

    return len == strlen(module) && strncmp(setting->name, module, len) == 0;
}

const CONF_VALUE *module_line(struct view view, const char *module)
{
    const STACK_OF(CONF_VALUE) *init = section_named(view.conf, init_section_name(view));

    for (int i = sk_CONF_VALUE_num(init) - 1; i >= 0; i--)
        if (runs_module(sk_CONF_VALUE_value(init, i), module))
            return sk_CONF_VALUE_value(init, i);
    return NULL;
}

const char *module_section(struct view view, const char *module)
{
    const CONF_VALUE *line = module_line(view, module);

    return line != NULL ? line->value : NULL;
}

struct cursor module_settings(struct view view, const char *module)
{
    return (struct cursor){.conf = view.conf,
                           .init = section_named(view.conf, init_section_name(view)),
                           .module = module};
}

const CONF_VALUE *next_setting(struct cursor *cursor)
{
    while (cursor->at >= sk_CONF_VALUE_num(cursor->section)) {
        const CONF_VALUE *line = sk_CONF_VALUE_value(cursor->init, cursor->line++);

        if (line == NULL)
            return NULL;
        cursor->section =
            runs_module(line, cursor->module) ? section_named(cursor->conf, line->value) : NULL;
        cursor->at = 0;
    }
    return sk_CONF_VALUE_value(cursor->section, cursor->at++);
}

const char *tls_section(struct view view)
{
    return exact_value(section_named(view.conf, module_section(view, "ssl_conf")),
                       "system_default");
}

bool is_group_list(const CONF_VALUE *setting)
{
    const char *name = without_prefix(setting->name);

    return strcasecmp(name, "Groups") == 0 || strcasecmp(name, "Curves") == 0;
}

STACK_OF(CONF_VALUE) * group_lists(struct view view)
{
    STACK_OF(CONF_VALUE) *lists = check_alloc(sk_CONF_VALUE_new_null());
    struct cursor names = module_settings(view, "ssl_conf");

    for (const CONF_VALUE *name; (name = next_setting(&names)) != NULL;) {
        const STACK_OF(CONF_VALUE) *section = section_named(view.conf, name->value);

        for (int i = 0; i < sk_CONF_VALUE_num(section); i++)
            if (is_group_list(sk_CONF_VALUE_value(section, i)))
                check_alloc(sk_CONF_VALUE_push(lists, sk_CONF_VALUE_value(section, i)) ? lists
                                                                                       : NULL);
    }
    return lists;
}

const char *default_properties(struct view view)
{
    struct cursor settings = module_settings(view, "alg_section");
    const char *last = NULL;

    for (const CONF_VALUE *setting; (setting = next_setting(&settings)) != NULL;)
        if (strcmp(setting->name, "default_properties") == 0)
            last = setting->value;
    return last;
}

const char *entry_name(const CONF *conf, const CONF_VALUE *entry)
{
    const char *identity = setting_value(section_named(conf, entry->value), "identity");

    return identity != NULL ? identity : without_prefix(entry->name);
}

const CONF_VALUE *entry_named(struct view view, const char *name)
{
    struct cursor entries = module_settings(view, "providers");

    for (const CONF_VALUE *entry; (entry = next_setting(&entries)) != NULL;)
        if (strcmp(entry_name(view.conf, entry), name) == 0)
            return entry;
    return NULL;
}

/* A missing section counts as active: it may be in an included file that we cannot read. */
static bool is_activated(const STACK_OF(CONF_VALUE) * section)
{
    const char *value = setting_value(section, "activate");

    return section == NULL || (value != NULL && !value_is_no(value));
}

const CONF_VALUE *entry_containing(struct view view, const char *word, bool or_inactive)
{
    struct cursor entries = module_settings(view, "providers");

    for (const CONF_VALUE *entry; (entry = next_setting(&entries)) != NULL;) {
        const STACK_OF(CONF_VALUE) *section = section_named(view.conf, entry->value);
        const char *module = setting_value(section, "module");

        if ((or_inactive || is_activated(section))
            && (strcasestr(entry_name(view.conf, entry), word) != NULL
                || (module != NULL && strcasestr(basename(module), word) != NULL)))
            return entry;
    }
    return NULL;
}

const CONF_VALUE *fastec_entry(struct view view, const char *loaded_as)
{
    return *loaded_as != '\0' ? entry_named(view, loaded_as)
                              : entry_containing(view, "fastec", true);
}

const STACK_OF(CONF_VALUE) * fastec_options(struct view view, const char *loaded_as)
{
    const CONF_VALUE *entry = fastec_entry(view, loaded_as);

    return entry != NULL ? section_named(view.conf, entry->value) : NULL;
}

bool listed_before(struct view view, const char *first, const char *second)
{
    const CONF_VALUE *a = entry_named(view, first), *b = entry_named(view, second), *entry;
    struct cursor entries = module_settings(view, "providers");

    while ((entry = next_setting(&entries)) != NULL && entry != b)
        if (entry == a)
            return b != NULL;
    return false;
}
