/* Most harm is done by a line that replaces an earlier one, so these checks also ask what the
 * config would say without some of its lines. */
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

static void check_repeats(const struct source *source)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (source_count_lines(source, names[i]) > 2 * LINES_SEARCHED)
            warning("so many lines set %s that only the first and last %d were searched for a "
                    "setting that they replace",
                    names[i], LINES_SEARCHED);
}

/* The line of one of those names that hides something, or 0. */
static int line_hiding(const struct source *source, bool (*reveals)(const CONF *conf))
{
    int line = 0;

    if (reveals(source->conf))
        return 0;
    for (size_t i = 0; line == 0 && i < sizeof names / sizeof *names; i++)
        line = source_line_hiding(source, names[i], reveals);
    return line;
}

static bool wants_fips(const CONF *conf)
{
    return fips_request(any_program(conf)) != NULL;
}

static bool lists_fips(const CONF *conf)
{
    return entry_like(any_program(conf), "fips", false) != NULL;
}

static bool replaces_fips_config(const char *path)
{
    struct source other = {0};
    const bool replaces = path != NULL && source_read(&other, path) && wants_fips(other.conf);

    if (replaces)
        problem("this config undoes FIPS: it takes the place of %s, which asks for it", path);
    source_free(&other);
    return replaces;
}

static bool undoes_fips(const struct source *source, const struct findings *found)
{
    int line = line_hiding(source, wants_fips);

    if (line == 0)
        line = line_hiding(source, lists_fips);
    if (line != 0) {
        problem("line %d undoes FIPS: it replaces an earlier setting that turns it on", line);
        return true;
    }
    if (*found->fips != '\0' || wants_fips(source->conf)) {
        problem("this config undoes FIPS: it is set up for FIPS, but lets fastec do the work");
        return true;
    }

    char *system = system_config();
    const bool replaces =
        replaces_fips_config(system) || replaces_fips_config(getenv("OPENSSL_CONF"));

    free(system);
    return replaces;
}

static void check_fips(const struct source *source, const struct findings *found)
{
    if (*found->fastec != '\0' && !found->fips_enforced && undoes_fips(source, found))
        cure("fastec is not FIPS-validated. Remove the lines that were added for it, and keep "
             "`default_properties = fips=yes`");
}

static bool prefers_another(const CONF *conf)
{
    const char *other = other_preference(any_program(conf));

    return other != NULL && strcmp(other, "default") != 0;
}

static void check_hardware(const struct source *source, const struct findings *found)
{
    static const char harm[] = "its keys may stop signing, and new ones are made in software";
    const struct view view = any_program(source->conf);
    const char *rival = found->rival;

    if (strcmp(found->ec_keys, "fastec") != 0 && strcmp(found->ecdsa, "fastec") != 0)
        return;

    const int line = line_hiding(source, prefers_another);

    if (line != 0) {
        problem("line %d replaces the preference for another provider, and takes EC keys from it: "
                "%s",
                line, harm);
        cure("remove that line. Give fastec only to programs that do not use that provider, in a "
             "config of their own");
    } else if (listed_before(view, rival, "default")) {
        problem("fastec takes EC keys from the provider %s, which is listed first: %s", rival,
                harm);
        cure("write `default_properties = ?provider=%s`. Give fastec only to programs that do not "
             "use that provider, in a config of their own",
             rival);
    } else if (*rival != '\0' && prefers_by_mark(view)) {
        problem("fastec may take EC keys from the provider %s even when a program asks for "
                "?provider=%s: %s",
                rival, rival, harm);
        cure("remove the clause " PREFER_BY_MARK " from default_properties");
    } else if (*rival != '\0') {
        warning("the provider %s has EC keys too. A program gets them only if it asks for that "
                "provider, or names a key of it; test each such key with --key",
                rival);
    }
}

/* check_hardware() deals with a provider that the config lists. A program may load one itself. */
static void check_insistence(const struct source *source, const struct findings *found)
{
    if (found->offers_standard && prefers_by_mark(any_program(source->conf)))
        warning(PREFER_BY_MARK " ties with a program's own ?provider=tpm2, so a key meant for a "
                               "TPM or a token may be made in software. Keep that clause only for "
                               "programs that need it, such as stunnel");
}

/* The post-quantum group that this OpenSSL puts first when it has no config, or NULL. */
static const char *stock_post_quantum(void)
{
    static struct findings stock;

    if (!stock.loaded)
        probe(&stock, any_program(NULL), PROBE_TLS);
    return stock.offer.count > 0 && is_post_quantum(stock.offer.groups[0].name)
               ? stock.offer.groups[0].name
               : NULL;
}

/* Whether a stock peer gets its post-quantum group, and the offer is not merely left with it as a
 * last resort. */
static bool is_quantum_safe(const struct offer *offer)
{
    for (size_t i = 0; i < offer->count; i++)
        if (strcmp(offer->groups[i].name, stock_post_quantum()) == 0)
            return is_post_quantum(offer->groups[0].name) || offer->groups[i].has_share;
    return false;
}

static bool keeps_post_quantum(const CONF *conf)
{
    struct findings found;

    return probe(&found, any_program(conf), PROBE_TLS) && is_quantum_safe(&found.offer);
}

/* A list in an included file is the system's policy, and our line over it hides only what that has.
 */
static bool is_to_blame(const struct source *source, const CONF_VALUE *list)
{
    if (strcmp(list->name, OUR_GROUPS) == 0)
        return source_line_hiding(source, "Groups", keeps_post_quantum) != 0;
    return !source_inherits(source, list) || names_own_group(list->value);
}

static void check_post_quantum(const struct source *source, const struct findings *found)
{
    const char *group = stock_post_quantum();
    const CONF_VALUE *list = found->groups;

    if (group == NULL || list == NULL)
        return;
    if (is_quantum_safe(&found->offer)) {
        const char *classical = classical_before_post_quantum(&found->offer);

        if (classical != NULL)
            warning(NOT_POST_QUANTUM, classical);
    } else if (is_to_blame(source, list)) {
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

void check_harm(const struct source *source, const struct findings *found)
{
    check_repeats(source);
    check_fips(source, found);
    check_hardware(source, found);
    check_insistence(source, found);
    check_post_quantum(source, found);
}
