/* `fastec check`: whether a config loads fastec, and if not, why. */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "alg/option_list.h"
#include "checks.h"
#include "command.h"
#include "module.h"
#include "report.h"
#include "settings.h"

/* A provider can only ask for the names that it knows, so it never sees a misspelt one. */
static void check_option_names(const STACK_OF(CONF_VALUE) * section)
{
#define AS_STRING(name, fallback) #name,
#define AS_TEXT(name, fallback) ", " #name
    static const char *const libcrypto_names[] = {"module", "activate", "identity", "soft_load"};
    static const char *const our_names[] = {FASTEC_OPTIONS(AS_STRING)};

    for (int i = 0; i < sk_CONF_VALUE_num(section); i++) {
        const CONF_VALUE *setting = sk_CONF_VALUE_value(section, i);
        bool known = false;

        for (size_t j = 0; j < sizeof libcrypto_names / sizeof *libcrypto_names; j++)
            known |= setting_is(setting, libcrypto_names[j]);
        for (size_t j = 0; j < sizeof our_names / sizeof *our_names; j++)
            known |= strcmp(setting->name, our_names[j]) == 0;
        if (!known) {
            problem("unknown option %s in [%s], which OpenSSL ignores", setting->name,
                    setting->section);
            cure("correct or remove it. The options are module, activate" FASTEC_OPTIONS(AS_TEXT));
        }
    }
}

static void explain_missing_module(const CONF_VALUE *entry)
{
    char *found = module_find();

    if (found != NULL)
        cure("put `module = %s` in [%s]", found, entry->value);
    else
        cure("install fastec.so in %s, or put `module = ` and its full path in [%s]",
             OPENSSL_info(OPENSSL_INFO_MODULES_DIR), entry->value);
    free(found);
}

/* OpenSSL hides the cause when a config fails to activate a provider, so we load it again. */
static void explain_failure(const CONF_VALUE *entry, const STACK_OF(CONF_VALUE) * section)
{
    struct trial trial;

    if (trial_start(&trial, NULL, section)) {
        problem("fastec can be loaded, but this config does not activate it");
        cure("put `activate = 1` in [%s], and mend any error reported above", entry->value);
    } else if (ERR_GET_LIB(ERR_peek_error()) == ERR_LIB_DSO) {
        problem("the module was not loaded, and OpenSSL goes on without it: %s", first_error());
        explain_missing_module(entry);
    } else {
        problem("the module refused to load: %s", first_error());
        cure("correct that value in [%s], or remove the line to get the default", entry->value);
    }
    trial_end(&trial);
}

static int describe(OSSL_PROVIDER *provider, void *loaded)
{
    const char *version = "", *build = "";
    OSSL_PARAM request[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, &version, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build, 0),
        OSSL_PARAM_END,
    };

    if (strcmp(OSSL_PROVIDER_get0_name(provider), "fastec") == 0
        && OSSL_PROVIDER_get_params(provider, request)) {
        report("module", "fastec %s is loaded; %s", version, build);
        *(bool *)loaded = true;
    }
    return 1;
}

static bool check_module(const CONF *conf)
{
    const CONF_VALUE *entry = entry_of_fastec(conf);
    const STACK_OF(CONF_VALUE) *section = entry ? section_named(conf, entry->value) : NULL;
    bool loaded = false;

    check_option_names(section);
    OSSL_PROVIDER_do_all(NULL, describe, &loaded);
    ERR_clear_error();
    if (!loaded && section != NULL) {
        explain_failure(entry, section);
    } else if (!loaded) {
        problem("this config has no section for a provider named fastec");
        cure("make a config with `fastec config > fastec.cnf`, and set OPENSSL_CONF to its path");
    }
    return loaded;
}

static bool check_default_provider(void)
{
    if (!OSSL_PROVIDER_available(NULL, "default")) {
        problem("the default provider is not active, so most programs will fail, sshd among them");
        cure("put `default = default_provider` in the providers' section, and add a section "
             "[default_provider] with `activate = 1`");
        return false;
    }

    EVP_MD *md = EVP_MD_fetch(NULL, "SHA256", NULL);
    const bool usable = md != NULL;

    if (!usable) {
        problem("default_properties shuts out the default provider: %s", first_error());
        cure("write `default_properties = ?provider=fastec`, with the question mark");
    }
    EVP_MD_free(md);
    return usable;
}

static void check_loaded(const CONF *conf, const char *key)
{
    const CONF_VALUE *entry = entry_of_fastec(conf);
    const char *accelerate =
        setting_value(entry ? section_named(conf, entry->value) : NULL, "accelerate");
    const bool loaded = check_module(conf);

    if (!check_default_provider())
        return;
    if (loaded) {
        check_answers();
        check_curves(accelerate == NULL || strcasecmp(accelerate, "none") != 0);
    }
    if (key != NULL)
        check_key(key);
    check_groups(conf);
}

int command_check(const struct arguments *arguments)
{
    char *fallback = CONF_get1_default_config_file();
    const char *path = arguments->config != NULL ? arguments->config : fallback;
    CONF *conf = NCONF_new(NULL);

    report("config", "%s, on %s", path, OpenSSL_version(OPENSSL_VERSION));
    if (conf == NULL || NCONF_load(conf, path, NULL) <= 0) {
        problem("OpenSSL cannot read it, and so would ignore all of it: %s", first_error());
        cure("correct the path or that line. `fastec config` prints a config that works");
    } else {
        if (CONF_modules_load(conf, NULL, CONF_MFLAGS_DEFAULT_SECTION) <= 0) {
            problem("OpenSSL stopped part of the way through it: %s", first_error());
            cure("correct that setting; programs ignore whatever comes after it");
        }
        check_loaded(conf, arguments->key);
    }
    NCONF_free(conf);
    OPENSSL_free(fallback);

    if (problem_count() == 0)
        report("result", "all is well");
    else
        report("result", "%u problem%s", problem_count(), problem_count() == 1 ? "" : "s");
    return problem_count() == 0 ? EXIT_SUCCESS : EXIT_PROBLEM;
}
