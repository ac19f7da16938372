/* A setting that the base lacks goes before the base, so that if the base gains it later (a list of
 * providers in an upgrade, or fips=yes), the base wins. At worst that turns fastec off. */
#include "extend.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "module.h"
#include "properties.h"
#include "report.h"

struct plan {
    const struct base *base;
    const struct wishes *wishes;
    const char *module;
    struct draft draft;
};

/* The section that the base names there, or else a new one, which the draft then names. */
static const char *section_for(struct plan *plan, const char *named, enum place place,
                               const char *parent, const char *setting, const char *new_name)
{
    if (named != NULL)
        return named;
    return draft_set(&plan->draft, place, parent, setting, draft_section(&plan->draft, new_name),
                     NULL);
}

static const char *section_for_module(struct plan *plan, struct view view, const char *module,
                                      const char *new_name)
{
    const bool node = strcmp(view.program, NODE) == 0;
    const char *start = section_for(plan, start_of(view), BEFORE_BASE, "default", view.program,
                                    node ? "nodejs_init" : "openssl_init");
    /* An OID can be named only once, and fastec gives way to a name that it finds. */
    const bool waits =
        strcmp(module, "providers") == 0 && module_section(view, "oid_section") != NULL;

    return section_for(plan, module_section(view, module), waits ? AFTER_BASE : BEFORE_BASE, start,
                       module, new_name);
}

static void add_options(struct plan *plan, const char *section)
{
    struct draft *draft = &plan->draft;
    const bool base_chooses =
        setting_value(section_named(draft->base, section), "own_keys") != NULL;

    draft_set(draft, AFTER_BASE, section, "module", plan->module, NULL);
    draft_set(draft, AFTER_BASE, section, "activate", "1", NULL);
    if (plan->wishes->own_keys == OWN_KEYS_OFF)
        draft_set(draft, AFTER_BASE, section, "own_keys", "no", NULL);
    else if (plan->wishes->own_keys == OWN_KEYS_AND_GROUPS && base_chooses)
        draft_set(draft, AFTER_BASE, section, "own_keys", "yes", NULL);
    if (plan->wishes->trace)
        draft_set(draft, AFTER_BASE, section, "trace", "yes", NULL);
}

/* A new list has the name that OpenSSL's own config uses, and so joins one that an upgrade adds. */
static void add_providers(struct plan *plan, struct view view, const struct findings *found)
{
    struct draft *draft = &plan->draft;
    const char *list = section_for_module(plan, view, "providers", "provider_sect");
    const CONF_VALUE *stock = entry_named(view, "default");
    const CONF_VALUE *ours = entry_of_fastec(view, found->fastec);
    const char *section = stock != NULL ? stock->value
                                        : draft_set(draft, AFTER_BASE, list, "default",
                                                    draft_section(draft, "default_provider"), NULL);

    draft_set(draft, AFTER_BASE, section, "activate", "1",
              "# Activating any provider turns off the implicit default one.\n");

    /* Setting an entry again moves it behind the others. */
    if (ours == NULL)
        ours = entry_of_fastec(base_view(plan->base, ANY_PROGRAM), plan->base->any.fastec);
    section = ours != NULL ? ours->value : draft_section(draft, "fastec_provider");
    add_options(plan, draft_set(draft, AFTER_BASE, list, ours != NULL ? ours->name : "fastec",
                                section, NULL));
}

static void add_preference(struct plan *plan, struct view view)
{
    const char *section = section_for_module(plan, view, "alg_section", "algorithms");
    const bool alone = *plan->base->any.rival == '\0' && *plan->base->node.rival == '\0';

    draft_set(&plan->draft, default_properties(view) != NULL ? AFTER_BASE : BEFORE_BASE, section,
              "default_properties", draft_keep(&plan->draft, properties_with_fastec(view, alone)),
              alone
                  ? "# Preferences, not demands. The second outlasts a program's own query.\n"
                  : "# No clause for fastec.preferred, which would tie with a program's choice of\n"
                    "# the other provider that has EC keys.\n");
}

static void add_groups(struct plan *plan)
{
    const struct view view = base_view(plan->base, ANY_PROGRAM);
    const CONF_VALUE *groups = plan->base->any.groups;

    if (groups != NULL && names_own_group(groups->value))
        return;

    const char *names = section_for_module(plan, view, "ssl_conf", "ssl");

    extend_groups(
        &plan->draft,
        section_for(plan, tls_section(view), BEFORE_BASE, names, "system_default", "tls_defaults"),
        &plan->base->any);
}

static void write_base(BIO *out, const struct base *base)
{
    BIO_puts(out, "\n[default]\n");
    if (base->why_copied == NULL) {
        BIO_puts(out, ".include ");
        write_value(out, base->path);
        BIO_puts(out, "\n");
        return;
    }
    BIO_printf(
        out, "# A copy of the base, which OpenSSL cannot include: %s.\n%s\n\n# End of the copy.\n",
        base->why_copied, base->source.text + strspn(base->source.text, "\xEF\xBB\xBF"));
}

static char *text_of(const struct plan *plan)
{
    BIO *out = needed(BIO_new(BIO_s_mem()));
    char *data;

    BIO_puts(out, "# Turns fastec on for a program that is started with OPENSSL_CONF naming this "
                  "file.\n# Test it with `fastec check`, now and after an upgrade of OpenSSL.\n");
    if (plan->base->path == NULL) {
        BIO_puts(out,
                 "# It stands alone: the system's policy, providers and [req] do not apply.\n");
        draft_write(out, &plan->draft, ANYWHERE);
    } else {
        BIO_puts(out, "# It extends the base config below, so never save it over that one.\n");
        draft_write(out, &plan->draft, BEFORE_BASE);
        write_base(out, plan->base);
        draft_write(out, &plan->draft, AFTER_BASE);
    }

    const long len = BIO_get_mem_data(out, &data);
    char *text = needed(strndup(data, (size_t)len));

    BIO_free(out);
    return text;
}

/* OpenSSL hides why a provider did not load, so we load it again. */
static bool explain_absence(const struct plan *plan, struct view view)
{
    struct trial trial;

    if (trial_start(&trial, plan->module, options_of_fastec(view, "")))
        complain("%s loads, but not beside the base's settings", plan->module);
    else
        complain("cannot load %s: %s", plan->module, first_error());
    trial_end(&trial);
    return false;
}

static bool works(const struct plan *plan, struct view view, enum probe_depth depth)
{
    struct findings found;

    if (!probe(&found, view, depth))
        return complain("with %s added, OpenSSL stops part of the way through the config: %s",
                        plan->module, found.error);
    if (*found.fastec == '\0')
        return explain_absence(plan, view);
    if (strcmp(found.ecdsa, "fastec") != 0)
        return complain("the base's `default_properties = %s` keeps fastec from being preferred",
                        default_properties(base_view(plan->base, view.program)));
    if (depth == PROBE_TLS && (found.groups == NULL || !names_own_group(found.groups->value)))
        return complain(
            "OpenSSL does not accept fastec's groups ahead of the base's. Use --drop-in");
    return true;
}

static bool is_sound(const struct plan *plan, const char *text)
{
    const bool groups = plan->wishes->own_keys == OWN_KEYS_AND_GROUPS;
    struct source source;
    const bool ok =
        (source_parse(&source, text, strlen(text))
         || complain("OpenSSL cannot read the base once it is extended: %s", source.error))
        && works(plan, (struct view){source.conf, ANY_PROGRAM},
                 groups ? PROBE_TLS : PROBE_PROVIDERS)
        && works(plan, (struct view){source.conf, NODE}, PROBE_PROVIDERS);

    source_free(&source);
    return ok;
}

/* With own_keys = no, OpenSSL would discard each such list, and with it the base's policy. */
static bool can_drop_own_keys(const struct base *base)
{
    const CONF_VALUE *list;

    for (int i = 0; (list = list_of_groups(base_view(base, ANY_PROGRAM), i)) != NULL; i++)
        if (names_own_group(list->value))
            return complain("%s names fastec's groups in [%s], and the drop-in form has none. "
                            "Give a --base without them",
                            base->path, list->section);
    return true;
}

char *extend(const struct base *base, const struct wishes *wishes)
{
    if (wishes->own_keys == OWN_KEYS_OFF && !can_drop_own_keys(base))
        return NULL;

    char *module = wishes->module != NULL ? realpath(wishes->module, NULL) : module_find();
    struct plan plan = {.base = base, .wishes = wishes, .module = module};

    if (module == NULL) {
        complain("cannot find %s: %s. Name the module with --module",
                 wishes->module != NULL ? wishes->module : "fastec.so", strerror(errno));
        return NULL;
    }

    /* Node gets no TLS setting, and nothing of the base's that it did not read before. */
    draft_start(&plan.draft, base->source.conf);
    add_providers(&plan, base_view(base, ANY_PROGRAM), &base->any);
    add_preference(&plan, base_view(base, ANY_PROGRAM));
    if (wishes->own_keys == OWN_KEYS_AND_GROUPS)
        add_groups(&plan);
    add_providers(&plan, base_view(base, NODE), &base->node);
    add_preference(&plan, base_view(base, NODE));

    char *text = text_of(&plan);

    if (!is_sound(&plan, text)) {
        free(text);
        text = NULL;
    }
    draft_free(&plan.draft);
    free(module);
    return text;
}
