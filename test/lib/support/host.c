#include "host.h"

#include <openssl/conf.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <string.h>

void host_fail(const char *file, int line, const char *text)
{
    fflush(stdout);
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    ERR_print_errors_fp(stderr);
    abort();
}

static void configure(OSSL_LIB_CTX *libctx, const char *options, const char *others)
{
    BIO *text = BIO_new(BIO_s_mem());
    CONF *config = NCONF_new_ex(libctx, NULL);

    REQUIRE(text != NULL && config != NULL);
    BIO_printf(text,
               "openssl_conf = init\n"
               "[init]\nproviders = providers\nalg_section = algorithms\n"
               "[algorithms]\ndefault_properties = ?provider=fastec\n"
               "[providers]\nfastec = ours\n"
               "[ours]\nmodule = %s\n%s\n%s",
               MODULE, options, others);
    REQUIRE(NCONF_load_bio(config, text, NULL) > 0);
    OPENSSL_load_builtin_modules();
    REQUIRE(CONF_modules_load(config, NULL, 0) > 0);
    NCONF_free(config);
    BIO_free(text);
}

void host_configure(OSSL_LIB_CTX *libctx, const char *options)
{
    configure(libctx, options, "");
}

void host_activate(OSSL_LIB_CTX *libctx, const char *options)
{
    configure(libctx, options,
              "activate = 1\n[providers]\ndefault = stock\n[stock]\nactivate = 1\n");
    REQUIRE(OSSL_PROVIDER_available(libctx, "fastec")
            && OSSL_PROVIDER_available(libctx, "default"));
}

OSSL_LIB_CTX *host_open(const char *options)
{
    OSSL_LIB_CTX *libctx = host_open_stock();

    host_activate(libctx, options);
    return libctx;
}

OSSL_LIB_CTX *host_open_stock(void)
{
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();

    REQUIRE(libctx != NULL);
    return libctx;
}

bool host_is_ours(const EVP_PKEY *key)
{
    return key != NULL
           && strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), "fastec") == 0;
}
