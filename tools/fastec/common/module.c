#include "module.h"

#include <limits.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config_file.h"
#include "settings.h"

static char *in_folder(const char *base, const char *folder)
{
    char path[2 * PATH_MAX];

    (void)snprintf(path, sizeof path, "%s/%s/fastec.so", base, folder);
    return realpath(path, NULL);
}

/* Tries the build tree, the installed tree, and then OpenSSL's folder of modules. The first two are
 * relative to this program, so that a moved tree still works. */
char *module_find(void)
{
    char *self = realpath("/proc/self/exe", NULL), *found = NULL;

    if (self != NULL) {
        *strrchr(self, '/') = '\0';
        found = in_folder(self, "..");
        if (found == NULL)
            found = in_folder(self, FASTEC_MODULE_DIR_FROM_COMMAND);
        free(self);
    }
    return found != NULL ? found : in_folder(OPENSSL_info(OPENSSL_INFO_MODULES_DIR), ".");
}

bool openssl_is_at_least(unsigned major, unsigned minor)
{
    return OPENSSL_version_major() > major
           || (OPENSSL_version_major() == major && OPENSSL_version_minor() >= minor);
}

bool is_fastec(const OSSL_PROVIDER *provider)
{
    const char *name = "";
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, &name, 0), OSSL_PARAM_END};

    return OSSL_PROVIDER_get_params(provider, request) && strcmp(name, "fastec") == 0;
}

const char *provider_name(const OSSL_PROVIDER *provider)
{
    if (provider == NULL)
        return "an engine";
    return is_fastec(provider) ? "fastec" : OSSL_PROVIDER_get0_name(provider);
}

bool is_third_party(const char *name)
{
    return *name != '\0' && strcmp(name, "default") != 0 && strcmp(name, "fastec") != 0;
}

static bool configure(OSSL_LIB_CTX *libctx, const char *path, const STACK_OF(CONF_VALUE) * settings)
{
    BIO *text = BIO_new(BIO_s_mem());
    CONF *conf = NCONF_new_ex(libctx, NULL);
    bool ok = text != NULL && conf != NULL;

    if (ok) {
        BIO_puts(text, "openssl_conf = trial_init\n[trial_init]\nproviders = trial_providers\n"
                       "[trial_providers]\nfastec = trial_fastec\n[trial_fastec]\n");
        if (path != NULL)
            write_setting(text, "module", path);
        for (int i = 0; i < sk_CONF_VALUE_num(settings); i++) {
            const CONF_VALUE *setting = sk_CONF_VALUE_value(settings, i);

            if (!setting_is(setting, "activate") && !setting_is(setting, "identity"))
                write_setting(text, setting->name, setting->value);
        }
        ok = NCONF_load_bio(conf, text, NULL) > 0 && CONF_modules_load(conf, NULL, 0) > 0;
    }
    NCONF_free(conf);
    BIO_free(text);
    return ok;
}

static bool require_fastec(const OSSL_PROVIDER *provider)
{
    if (is_fastec(provider))
        return true;
    ERR_raise_data(ERR_LIB_DSO, ERR_R_UNSUPPORTED,
                   "it is an OpenSSL provider, but it is not fastec");
    return false;
}

bool trial_start(struct trial *trial, const char *path, const STACK_OF(CONF_VALUE) * settings)
{
    *trial = (struct trial){.libctx = OSSL_LIB_CTX_new()};
    return trial->libctx != NULL && configure(trial->libctx, path, settings)
           && (trial->stock = OSSL_PROVIDER_load(trial->libctx, "default")) != NULL
           && (trial->fastec = OSSL_PROVIDER_load(trial->libctx, "fastec")) != NULL
           && require_fastec(trial->fastec)
           && EVP_set_default_properties(trial->libctx, "?provider=fastec");
}

void trial_end(struct trial *trial)
{
    if (trial->fastec != NULL)
        OSSL_PROVIDER_unload(trial->fastec);
    if (trial->stock != NULL)
        OSSL_PROVIDER_unload(trial->stock);
    OSSL_LIB_CTX_free(trial->libctx);
}
