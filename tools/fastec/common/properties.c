#include "properties.h"

#include <ctype.h>
#include <string.h>

#include "messages.h"

enum { CLAUSE_MAX = 128 };

struct clause {
    const char *start; /* as it was written */
    int len;
    char plain[CLAUSE_MAX]; /* in lower case, and without blanks, quotes or a question mark */
};

/* Takes the first clause of a query, which may be NULL. Returns false when none is left. */
static bool next_clause(const char **query, struct clause *clause)
{
    if (*query == NULL)
        return false;

    const char *at = *query + strspn(*query, " \t,");
    size_t len = 0;
    char quote = '\0';

    for (clause->start = at; *at != '\0' && (*at != ',' || quote != '\0'); at++) {
        if (*at == quote)
            quote = '\0';
        else if (quote == '\0' && (*at == '"' || *at == '\''))
            quote = *at;
        else if (strchr(" \t?", *at) == NULL && len + 1 < CLAUSE_MAX)
            clause->plain[len++] = (char)tolower((unsigned char)*at);
    }
    clause->plain[len] = '\0';
    clause->len = (int)(at - clause->start);
    *query = at;
    return clause->len > 0;
}

/* What follows the prefix, or NULL if the clause starts otherwise. */
static const char *after(const struct clause *clause, const char *prefix)
{
    const size_t len = strlen(prefix);

    return strncmp(clause->plain, prefix, len) == 0 ? clause->plain + len : NULL;
}

static bool is(const struct clause *clause, const char *plain)
{
    return strcmp(clause->plain, plain) == 0;
}

static bool any_clause(const char *query, bool (*test)(const struct clause *clause))
{
    struct clause clause;

    while (next_clause(&query, &clause))
        if (test(&clause))
            return true;
    return false;
}

static bool asks_for_fips(const struct clause *clause)
{
    return is(clause, "fips") || is(clause, "fips!=no") || is(clause, "provider=fips")
           || (after(clause, "fips=") != NULL && !is(clause, "fips=no"));
}

const CONF_VALUE *fips_request(struct view view)
{
    struct cursor settings = module_settings(view, "alg_section");

    for (const CONF_VALUE *setting; (setting = next_setting(&settings)) != NULL;) {
        const char *value = setting->value;

        if (setting_is(setting, "default_properties") && any_clause(value, asks_for_fips))
            return setting;
        if (setting_is(setting, "fips_mode")
            && (value_is(value, "yes") || value_is(value, "y") || value_is(value, "true")
                || value_is(value, "on") || value_is(value, "1")))
            return setting;
    }
    return NULL;
}

const char *other_preference(struct view view)
{
    static struct clause clause;
    const char *query = default_properties(view);

    while (next_clause(&query, &clause))
        if (after(&clause, "provider=") != NULL && !is(&clause, "provider=fastec"))
            return after(&clause, "provider=");
    return NULL;
}

static bool is_insist_clause(const struct clause *clause)
{
    return is(clause, "fastec.preferred") || is(clause, "fastec.preferred=yes");
}

bool has_insist_clause(struct view view)
{
    return any_clause(default_properties(view), is_insist_clause);
}

static bool is_exclusion(const struct clause *clause)
{
    return after(clause, "provider!=") != NULL;
}

bool excludes_a_provider(struct view view)
{
    return any_clause(default_properties(view), is_exclusion);
}

char *properties_with_fastec(struct view view, bool insist)
{
    const char *query = default_properties(view);
    BIO *out = check_alloc(BIO_new(BIO_s_mem()));
    struct clause clause;

    while (next_clause(&query, &clause))
        if (!is(&clause, "provider=fastec") && !is(&clause, "-provider")
            && !is_insist_clause(&clause))
            BIO_printf(out, "%s%.*s", BIO_pending(out) > 0 ? "," : "", clause.len, clause.start);
    if (!excludes_a_provider(view))
        BIO_printf(out, "%s" PREFER_CLAUSE, BIO_pending(out) > 0 ? "," : "");
    if (insist)
        BIO_puts(out, "," INSIST_CLAUSE);
    return bio_to_string(out);
}
