/* Finding the module, and loading it so that errors are reported. */
#ifndef MODULE_H
#define MODULE_H

#include <openssl/conf.h>
#include <openssl/provider.h>
#include <stdbool.h>

/* The absolute path of the fastec.so that belongs with this command, or NULL. Free it. */
char *module_find(void);

/* Tests the version at run time. */
bool openssl_is_at_least(unsigned major, unsigned minor);

/* A config may give a provider any name, so this asks the provider itself. */
bool is_fastec(const OSSL_PROVIDER *provider);

/* "fastec" for fastec, and for any other the name that the config gave it. A key or context with no
 * provider belongs to an engine, so NULL gives "an engine". */
const char *provider_name(const OSSL_PROVIDER *provider);

/* Whether a name from provider_name() is neither empty, nor "default", nor "fastec". */
bool is_third_party(const char *name);

/* A private library context for a trial load, with the default provider and fastec preferred. */
struct trial {
    OSSL_LIB_CTX *libctx;
    OSSL_PROVIDER *stock, *fastec;
};

/* Loads fastec with the settings of a config's section, which may be NULL, and from `path` if those
 * name no module. Unlike a config's `activate`, this leaves the cause of a failure on the error
 * queue. Call trial_end() either way. */
bool trial_start(struct trial *trial, const char *path, const STACK_OF(CONF_VALUE) * settings);
void trial_end(struct trial *trial);

#endif
