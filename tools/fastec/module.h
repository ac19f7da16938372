/* Finding the module, and loading it where a failure can be seen. */
#ifndef MODULE_H
#define MODULE_H

#include <openssl/bio.h>
#include <openssl/conf.h>
#include <openssl/provider.h>
#include <stdbool.h>

/* The absolute path of the fastec.so that belongs with this command, or NULL. Free it. */
char *module_find(void);

/* Writes `name = value`, quoted if OpenSSL's config syntax needs that. */
void write_setting(BIO *out, const char *name, const char *value);

/* A library context with the default provider, and with fastec preferred if it loaded. */
struct trial {
    OSSL_LIB_CTX *libctx;
    OSSL_PROVIDER *stock, *fastec;
};

/* Loads fastec with the settings of a config's section, which may be NULL, and from `path` if those
 * name no module. Unlike a config's `activate`, this leaves the cause of a failure on the error
 * queue. End the trial either way. */
bool trial_start(struct trial *trial, const char *path, const STACK_OF(CONF_VALUE) * settings);
void trial_end(struct trial *trial);

#endif
