#include "settings.h"

#include <string.h>

bool setting_is(const CONF_VALUE *setting, const char *name)
{
    const char *dot = strchr(setting->name, '.');

    return strcmp(dot != NULL ? dot + 1 : setting->name, name) == 0;
}

const char *setting_value(const STACK_OF(CONF_VALUE) * section, const char *name)
{
    for (int i = sk_CONF_VALUE_num(section) - 1; i >= 0; i--)
        if (setting_is(sk_CONF_VALUE_value(section, i), name))
            return sk_CONF_VALUE_value(section, i)->value;
    return NULL;
}

const STACK_OF(CONF_VALUE) * section_named(const CONF *conf, const char *name)
{
    return name != NULL ? NCONF_get_section(conf, name) : NULL;
}

const STACK_OF(CONF_VALUE) * section_of_module(const CONF *conf, const char *module)
{
    const char *init = setting_value(section_named(conf, "default"), "openssl_conf");

    return section_named(conf, setting_value(section_named(conf, init), module));
}

const CONF_VALUE *entry_of_fastec(const CONF *conf)
{
    const STACK_OF(CONF_VALUE) *providers = section_of_module(conf, "providers");

    for (int i = 0; i < sk_CONF_VALUE_num(providers); i++) {
        const CONF_VALUE *entry = sk_CONF_VALUE_value(providers, i);
        const char *identity = setting_value(section_named(conf, entry->value), "identity");

        if (identity != NULL ? strcmp(identity, "fastec") == 0 : setting_is(entry, "fastec"))
            return entry;
    }
    return NULL;
}
