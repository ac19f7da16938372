/* A setting that the base lacks goes before the base, so that if the base gains it later (a list of
 * providers in an upgrade, or fips=yes), the base wins. At worst that turns fastec off. */
#include "extend.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "common/messages.h"
#include "common/module.h"
#include "common/properties.h"
#include "draft.h"
#include "groups.h"

struct plan {
    const struct base *base;
    const struct extend_options *options;
    const char *module;
    char *groups; /* the value of our Groups line, or NULL */
    struct draft draft;
};

/* Returns the base's section, `named`. If there is none, makes one and links it from `parent`. */
static const char *section_for(struct plan *plan, const char *named, const char *parent,
                               const char *setting, const char *new_name)
{
    if (named != NULL)
        return named;
    return draft_set(&plan->draft, BEFORE_BASE, parent, setting,
                     draft_section(&plan->draft, new_name), NULL);
}

static const char *init_section(struct plan *plan, struct view view)
{
    return section_for(plan, init_section_name(view), "default", view.program,
                       strcmp(view.program, NODE) == 0 ? "nodejs_init" : "openssl_init");
}

/* The section for `providers` or `alg_section`, whose line then moves behind the base's others.
 * OpenSSL 1.1.1 stops at either, and would lose a TLS policy that came later. Providers must also
 * load after `oid_section`: an OID can be named only once, and fastec accepts an existing name. */
static const char *last_module_section(struct plan *plan, struct view view, const char *module,
                                       const char *new_name)
{
    static const char why[] = "# Set again so as to come last, since OpenSSL 1.1.1 stops here.\n";
    const CONF_VALUE *line = module_line(view, module);

    /* No variable can refer to a name with a suffix, so such a line stays where it is. */
    if (line != NULL && strcmp(line->name, module) != 0)
        return line->value;

    const char *init = init_section(plan, view);
    const char *section =
        draft_set(&plan->draft, BEFORE_BASE, init, module,
                  line != NULL ? line->value : draft_section(&plan->draft, new_name), NULL);

    if (plan->base->path != NULL)
        draft_move_last(&plan->draft, init, module, strcmp(module, "providers") == 0 ? why : NULL);
    return section;
}

static void add_options(struct plan *plan, const char *section)
{
    struct draft *draft = &plan->draft;
    const bool base_chooses =
        setting_value(section_named(draft->base, section), "own_keys") != NULL;

    draft_set(draft, AFTER_BASE, section, "module", plan->module, NULL);
    draft_set(draft, AFTER_BASE, section, "activate", "1", NULL);
    if (plan->options->own_keys == OWN_KEYS_OFF)
        draft_set(draft, AFTER_BASE, section, "own_keys", "no", NULL);
    else if (plan->options->own_keys == OWN_KEYS_ON && base_chooses)
        draft_set(draft, AFTER_BASE, section, "own_keys", "yes", NULL);
    if (plan->options->busy_keys)
        draft_set(draft, AFTER_BASE, section, "verify_cache_mb", BUSY_KEYS_MB,
                  "# Tables for busy public keys. Timing shows others which keys are in use.\n");
    if (plan->options->trace)
        draft_set(draft, AFTER_BASE, section, "trace", "yes", NULL);
}

/* A new list is named as in OpenSSL's own config, to merge with one that an upgrade adds. */
static void add_providers(struct plan *plan, struct view view, const struct findings *found)
{
    struct draft *draft = &plan->draft;
    const char *list = last_module_section(plan, view, "providers", "provider_sect");
    const CONF_VALUE *stock = entry_named(view, "default");
    const CONF_VALUE *ours = fastec_entry(view, found->fastec);
    const char *section = stock != NULL ? stock->value
                                        : draft_set(draft, AFTER_BASE, list, "default",
                                                    draft_section(draft, "default_provider"), NULL);

    /* Keeps the default provider listed even if the base drops its entry later. */
    if (stock != NULL)
        draft_set(draft, BEFORE_BASE, stock->section, stock->name, section, NULL);
    draft_set(draft, AFTER_BASE, section, "activate", "1",
              "# Activating any provider turns off the implicit default one.\n");

    /* Setting an entry again moves it behind the others. */
    if (ours == NULL)
        ours = fastec_entry(base_view(plan->base, ANY_PROGRAM), plan->base->any.fastec);
    section = ours != NULL ? ours->value : draft_section(draft, "fastec_provider");
    add_options(plan, draft_set(draft, AFTER_BASE, list, ours != NULL ? ours->name : "fastec",
                                section, NULL));
}

static void add_preference(struct plan *plan, struct view view)
{
    const char *section = last_module_section(plan, view, "alg_section", "algorithms");
    const bool insist = plan->options->insist;

    draft_set(&plan->draft, default_properties(view) != NULL ? AFTER_BASE : BEFORE_BASE, section,
              "default_properties", draft_keep(&plan->draft, properties_with_fastec(view, insist)),
              insist ? "# fastec.preferred outlasts a program's own query, even ?provider=tpm2.\n"
                     : "# The question mark makes it a preference, not a demand.\n");
}

/* Our line comes last in its section, so an OpenSSL that rejects it has applied the base's. */
static void add_groups(struct plan *plan)
{
    const struct view view = base_view(plan->base, ANY_PROGRAM);
    const char *names = section_for(plan, module_section(view, "ssl_conf"),
                                    init_section(plan, view), "ssl_conf", "ssl");

    draft_set(&plan->draft, AFTER_BASE,
              section_for(plan, tls_section(view), names, "system_default", "tls_defaults"),
              OUR_GROUPS, plan->groups, draft_keep(&plan->draft, groups_comment()));
}

static void write_base(BIO *out, const struct base *base)
{
    BIO_puts(out, "\n[default]\n");
    if (base->why_copied == NULL) {
        char *path = quoted(base->path);

        BIO_printf(out, ".include %s\n", path);
        free(path);
        return;
    }
    BIO_printf(
        out, "# A copy of the base, which OpenSSL cannot include: %s.\n%s\n\n# End of the copy.\n",
        base->why_copied, base->file.text + strspn(base->file.text, "\xEF\xBB\xBF"));
}

static char *text_of(const struct plan *plan)
{
    BIO *out = check_alloc(BIO_new(BIO_s_mem()));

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
    return bio_to_string(out);
}

/* Node gets no TLS setting, and none of the base's settings that it did not already read. */
static char *generate(struct plan *plan)
{
    const struct base *base = plan->base;

    draft_start(&plan->draft, base->file.conf);
    if (plan->groups != NULL)
        add_groups(plan);
    add_providers(plan, base_view(base, ANY_PROGRAM), &base->any);
    add_preference(plan, base_view(base, ANY_PROGRAM));
    add_providers(plan, base_view(base, NODE), &base->node);
    add_preference(plan, base_view(base, NODE));

    char *text = text_of(plan);

    draft_free(&plan->draft);
    return text;
}

/* OpenSSL hides why a provider did not load, so we load it again. */
static bool explain_absence(const struct plan *plan, struct view view)
{
    struct trial trial;

    if (trial_start(&trial, plan->module, fastec_options(view, "")))
        complain("%s loads, but not beside the base's settings", plan->module);
    else
        complain("cannot load %s: %s", plan->module, first_error());
    trial_end(&trial);
    return false;
}

static bool loads_and_prefers(const struct plan *plan, struct view view, enum probe_depth depth,
                              struct findings *found)
{
    const char *properties = default_properties(base_view(plan->base, view.program));

    if (!probe(found, view, depth))
        return complain("with %s added, OpenSSL stops part of the way through the config: %s",
                        plan->module, found->error);
    if (*found->fastec == '\0')
        return explain_absence(plan, view);
    if (found->preferred)
        return true;
    if (excludes_a_provider(view) && !plan->options->insist)
        return complain("the base's `default_properties = %s` leaves no room for " PREFER_CLAUSE
                        ", since a query can name `provider` only once. Remove that clause, or "
                        "give --insist if no program will use a TPM or a token",
                        properties);
    return complain("the base's `default_properties = %s` keeps fastec from being preferred",
                    properties != NULL ? properties : "");
}

/* Generates the config, parses it and sees that it works. Free the file either way. */
static bool try_plan(struct plan *plan, struct config_file *file, struct findings *found)
{
    const enum probe_depth depth = plan->options->groups != NULL ? PROBE_TLS : PROBE_PROVIDERS;
    char *text = generate(plan);
    const bool parsed = config_file_parse(file, text, strlen(text));

    free(text);
    if (!parsed)
        return complain("OpenSSL cannot read the base once it is extended: %s", file->error);
    return loads_and_prefers(plan, (struct view){file->conf, NODE}, PROBE_PROVIDERS, found)
           && loads_and_prefers(plan, (struct view){file->conf, ANY_PROGRAM}, depth, found);
}

/* Which groups exist depends on the providers, so this starts from the config without our line, and
 * replaces it. */
static bool try_groups(struct plan *plan, struct config_file *file, struct findings *found)
{
    struct group_list wanted;

    if (!groups_parse(&wanted, plan->options->groups, &found->known))
        return false;
    plan->groups = groups_line(&wanted, found);
    config_file_free(file);
    return try_plan(plan, file, found) && groups_come_first(&wanted, &found->offered);
}

/* With own_keys = no, OpenSSL would discard each such list, and with it the base's policy. */
static bool can_drop_own_keys(const struct base *base)
{
    STACK_OF(CONF_VALUE) *lists = group_lists(base_view(base, ANY_PROGRAM));
    bool ok = true;

    for (int i = 0; ok && i < sk_CONF_VALUE_num(lists); i++)
        if (names_own_group(sk_CONF_VALUE_value(lists, i)->value))
            ok = complain("%s names fastec's groups in [%s], and the drop-in form has none. Give a "
                          "--base without them",
                          base->path, sk_CONF_VALUE_value(lists, i)->section);
    sk_CONF_VALUE_free(lists);
    return ok;
}

static bool can_insist(const struct base *base)
{
    const char *third_party =
        *base->any.third_party != '\0' ? base->any.third_party : base->node.third_party;

    return *third_party == '\0'
           || complain("the provider %s has EC keys, and " INSIST_CLAUSE " would take them even "
                       "from a program that asks for ?provider=%s. Leave --insist out, or give a "
                       "--base without that provider",
                       third_party, third_party);
}

char *extend(const struct base *base, const struct extend_options *options)
{
    if ((options->own_keys == OWN_KEYS_OFF && !can_drop_own_keys(base))
        || (options->insist && !can_insist(base)))
        return NULL;

    char *module = options->module != NULL ? realpath(options->module, NULL) : module_find();
    struct plan plan = {.base = base, .options = options, .module = module};
    struct findings found = {0};
    struct config_file file;
    char *text = NULL;

    if (module == NULL) {
        complain("cannot find %s: %s. Name the module with --module",
                 options->module != NULL ? options->module : "fastec.so", strerror(errno));
        return NULL;
    }
    if (try_plan(&plan, &file, &found)
        && (options->groups == NULL || try_groups(&plan, &file, &found)))
        text = check_alloc(strdup(file.text));
    config_file_free(&file);
    free(plan.groups);
    free(module);
    return text;
}
