#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "checks.h"
#include "hello.h"
#include "report.h"
#include "settings.h"

static void check_list(SSL_CTX *context, const CONF_VALUE *setting)
{
    const unsigned before = problem_count();

    if (SSL_CTX_set1_groups_list(context, setting->value))
        return;
    for (const char *rest = setting->value; *rest != '\0'; rest += strspn(rest, ":/ ")) {
        const size_t len = strcspn(rest, ":/ ");
        char name[64];

        (void)snprintf(name, sizeof name, "%.*s", (int)len, rest);
        if (len > 0 && *name != '-' && !SSL_CTX_set1_groups_list(context, name)) {
            problem("OpenSSL does not know the group %s, so it discards the whole %s line of [%s]",
                    name, setting->name, setting->section);
            cure("correct or remove %s. fastec's groups need the module loaded, and GLS254MLKEM768 "
                 "and the marks * and ? need OpenSSL 3.5",
                 name);
        }
        rest += len;
    }
    if (problem_count() == before) {
        problem("OpenSSL discards the whole %s line of [%s]", setting->name, setting->section);
        cure("name each group once, and separate the names by colons");
    }
}

static bool lists_groups(const CONF_VALUE *setting)
{
    const char *dot = strchr(setting->name, '.'), *name = dot != NULL ? dot + 1 : setting->name;

    return strcasecmp(name, "Groups") == 0 || strcasecmp(name, "Curves") == 0;
}

static void check_lists(const CONF *conf)
{
    const STACK_OF(CONF_VALUE) *names = section_of_module(conf, "ssl_conf");
    SSL_CTX *context = SSL_CTX_new(TLS_method());

    for (int i = 0; context != NULL && i < sk_CONF_VALUE_num(names); i++) {
        const STACK_OF(CONF_VALUE) *section =
            section_named(conf, sk_CONF_VALUE_value(names, i)->value);

        for (int j = 0; j < sk_CONF_VALUE_num(section); j++)
            if (lists_groups(sk_CONF_VALUE_value(section, j)))
                check_list(context, sk_CONF_VALUE_value(section, j));
    }
    SSL_CTX_free(context);
}

void check_groups(const CONF *conf)
{
    struct offer offer;

    ERR_clear_error();
    if (offered_groups(&offer)) {
        printf("groups offered:");
        for (size_t i = 0; i < offer.count; i++)
            printf(" %s", offer.groups[i].name);
        putchar('\n');
    } else {
        problem("a TLS client cannot start: %s", first_error());
        cure("correct the section that system_default names");
    }
    /* A bad line can keep libssl from making any context at all. */
    CONF_modules_finish();
    check_lists(conf);
}
