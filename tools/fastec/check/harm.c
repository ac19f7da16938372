/* Most harm comes from a line that overrides an earlier one, so these checks also parse the config
 * with some of its lines commented out. */
#include <stdlib.h>
#include <string.h>

#include "checks.h"
#include "common/messages.h"
#include "common/properties.h"

static struct view any_program(const CONF *conf)
{
    return (struct view){conf, ANY_PROGRAM};
}

/* The settings that lead to the providers and the preference. */
static const char *const names[] = {"default_properties", "alg_section", "providers", ANY_PROGRAM};

static void check_repeats(const struct config_file *file)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (config_file_count_lines(file, names[i]) > 2 * LINES_SEARCHED)
            warning("so many lines set %s that only the first and last %d were searched for a "
                    "setting that they replace",
                    names[i], LINES_SEARCHED);
}

/* The number of a line that keeps the config from passing `test`, or 0. */
static int overriding_line(const struct config_file *file, bool (*test)(const CONF *conf))
{
    int line = 0;

    if (test(file->conf))
        return 0;
    for (size_t i = 0; line == 0 && i < sizeof names / sizeof *names; i++)
        line = config_file_overriding_line(file, names[i], test);
    return line;
}

static bool wants_fips(const CONF *conf)
{
    return fips_request(any_program(conf)) != NULL;
}

static bool lists_fips(const CONF *conf)
{
    return entry_containing(any_program(conf), "fips", false) != NULL;
}

static bool replaces_fips_config(const char *path)
{
    struct config_file other = {0};
    const bool replaces = path != NULL && config_file_read(&other, path) && wants_fips(other.conf);

    if (replaces)
        problem("this config undoes FIPS: it takes the place of %s, which asks for it", path);
    config_file_free(&other);
    return replaces;
}

static bool undoes_fips(const struct config_file *file, const struct findings *found)
{
    int line = overriding_line(file, wants_fips);

    if (line == 0)
        line = overriding_line(file, lists_fips);
    if (line != 0) {
        problem("line %d undoes FIPS: it replaces an earlier setting that turns it on", line);
        return true;
    }
    if (*found->fips != '\0' || wants_fips(file->conf)) {
        problem("this config undoes FIPS: it is set up for FIPS, but lets fastec do the work");
        return true;
    }

    char *system = system_config();
    const bool replaces =
        replaces_fips_config(system) || replaces_fips_config(getenv("OPENSSL_CONF"));

    free(system);
    return replaces;
}

static void check_fips(const struct config_file *file, const struct findings *found)
{
    if (*found->fastec != '\0' && !found->fips_enforced && undoes_fips(file, found))
        cure("fastec is not FIPS-validated. Remove the lines that were added for it, and keep "
             "`default_properties = fips=yes`");
}

static bool prefers_another(const CONF *conf)
{
    const char *other = other_preference(any_program(conf));

    return other != NULL && strcmp(other, "default") != 0;
}

static void check_hardware(const struct config_file *file, const struct findings *found)
{
    static const char harm[] = "its keys may stop signing, and new ones are made in software";
    const struct view view = any_program(file->conf);
    const char *third_party = found->third_party;

    if (strcmp(found->ec_keys, "fastec") != 0 && strcmp(found->ecdsa, "fastec") != 0)
        return;

    const int line = overriding_line(file, prefers_another);

    if (line != 0) {
        problem("line %d replaces the preference for another provider, and takes EC keys from it: "
                "%s",
                line, harm);
        cure("remove that line. Give fastec only to programs that do not use that provider, in a "
             "config of their own");
    } else if (listed_before(view, third_party, "default")) {
        problem("fastec takes EC keys from the provider %s, which is listed first: %s", third_party,
                harm);
        cure("write `default_properties = ?provider=%s`. Give fastec only to programs that do not "
             "use that provider, in a config of their own",
             third_party);
    } else if (*third_party != '\0' && has_insist_clause(view)) {
        problem("fastec may take EC keys from the provider %s even when a program asks for "
                "?provider=%s: %s",
                third_party, third_party, harm);
        cure("remove the clause " INSIST_CLAUSE " from default_properties");
    } else if (*third_party != '\0') {
        warning("the provider %s has EC keys too. A program gets them only if it asks for that "
                "provider, or names a key of it; test each such key with --key",
                third_party);
    }
}

/* check_hardware() deals with a provider that the config lists. A program may load one itself. */
static void check_insist_clause(const struct config_file *file, const struct findings *found)
{
    if (found->offers_standard && has_insist_clause(any_program(file->conf)))
        warning(INSIST_CLAUSE " ties with a program's own ?provider=tpm2, so a key meant for a "
                              "TPM or a token may be made in software. Keep that clause only for "
                              "programs that need it, such as stunnel");
}

/* The post-quantum group that this OpenSSL puts first when it has no config, or NULL. */
static const char *stock_post_quantum(void)
{
    static struct findings stock;

    if (!stock.loaded)
        probe(&stock, any_program(NULL), PROBE_TLS);
    return stock.offered.count > 0 && is_post_quantum(stock.offered.groups[0].name)
               ? stock.offered.groups[0].name
               : NULL;
}

/* Whether OpenSSL's post-quantum default is offered, and either has a key share or the list starts
 * with a post-quantum group. */
static bool is_quantum_safe(const struct group_list *offered)
{
    for (size_t i = 0; i < offered->count; i++)
        if (strcmp(offered->groups[i].name, stock_post_quantum()) == 0)
            return is_post_quantum(offered->groups[0].name) || offered->groups[i].has_share;
    return false;
}

static bool keeps_post_quantum(const CONF *conf)
{
    struct findings found;

    return probe(&found, any_program(conf), PROBE_TLS) && is_quantum_safe(&found.offered);
}

/* A list in an included file is the system's policy, and no fault of this config. Our own line is
 * at fault only if the config would be post-quantum without it. */
static bool is_at_fault(const struct config_file *file, const CONF_VALUE *list)
{
    if (strcmp(list->name, OUR_GROUPS) == 0)
        return config_file_overriding_line(file, "Groups", keeps_post_quantum) != 0;
    return !config_file_inherits(file, list) || names_own_group(list->value);
}

static void check_post_quantum(const struct config_file *file, const struct findings *found)
{
    const char *group = stock_post_quantum();
    const CONF_VALUE *list = found->groups;

    if (group == NULL || list == NULL)
        return;
    if (is_quantum_safe(&found->offered)) {
        const char *classical = classical_before_post_quantum(&found->offered);

        if (classical != NULL)
            warning(NOT_POST_QUANTUM, classical);
    } else if (is_at_fault(file, list)) {
        problem("the %s line of [%s] drops this OpenSSL's post-quantum default, %s", list->name,
                list->section, group);
        cure("write the config again with `fastec config`, which adds such a line only with "
             "--groups; or put %s first in that line",
             group);
    } else {
        warning("the policy in [%s] does not lead with this OpenSSL's post-quantum default, %s",
                list->section, group);
    }
}

void check_harm(const struct config_file *file, const struct findings *found)
{
    check_repeats(file);
    check_fips(file, found);
    check_hardware(file, found);
    check_insist_clause(file, found);
    check_post_quantum(file, found);
}
