/* Lets OpenSSL's own test programs link to an installed libcrypto, and load fastec.
 *
 * They call a few functions that the shared library hides. These are rebuilt here from public ones,
 * alike for the runs with and without fastec. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/dsa.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The programs are compiled to call this for OSSL_PROVIDER_load(). Every library context that they
 * give the default provider first reads the config in UPSTREAM_CONFIG. */
OSSL_PROVIDER *load_with_config(OSSL_LIB_CTX *context, const char *name)
{
    const char *config = getenv("UPSTREAM_CONFIG");

    if (context != NULL && strcmp(name, "default") == 0
        && !OSSL_LIB_CTX_load_config(context, config))
        abort();
    return OSSL_PROVIDER_load(context, name);
}

/* UPSTREAM_SKIP lists tests to leave out, each between two spaces. */
static bool is_skipped(const char *name)
{
    char word[256];

    snprintf(word, sizeof word, " %s ", name);
    return strstr(getenv("UPSTREAM_SKIP"), word) != NULL;
}

/* The linker routes the registration of each test through these wrappers. */
void __real_add_test(const char *name, int (*test)(void));
void __real_add_all_tests(const char *name, int (*test)(int), int count, int subtest);

void __wrap_add_test(const char *name, int (*test)(void))
{
    if (!is_skipped(name))
        __real_add_test(name, test);
}

void __wrap_add_all_tests(const char *name, int (*test)(int), int count, int subtest)
{
    if (!is_skipped(name))
        __real_add_all_tests(name, test, count, subtest);
}

int evp_keymgmt_util_export(const EVP_PKEY *key, int selection, OSSL_CALLBACK *callback, void *arg)
{
    return EVP_PKEY_export(key, selection, callback, arg);
}

/* Only for the types that have a low-level form in public. */
int evp_pkey_copy_downgraded(EVP_PKEY **copy, EVP_PKEY *key)
{
    const int type = EVP_PKEY_get_base_id(key);
    void *inner = type == EVP_PKEY_EC    ? (void *)EVP_PKEY_get1_EC_KEY(key)
                  : type == EVP_PKEY_DSA ? (void *)EVP_PKEY_get1_DSA(key)
                                         : NULL;

    if (*copy == NULL)
        *copy = EVP_PKEY_new();
    return inner != NULL && EVP_PKEY_assign(*copy, type, inner);
}

/* Checks only the magic number. The caller ignores the other results. */
int ossl_do_PVK_header(const unsigned char **data, unsigned length)
{
    return length >= 4 && memcmp(*data, "\x1e\xf1\xb5\xb0", 4) == 0;
}

/* The last three serve a mock cipher, which never meets fastec. */
int ossl_prov_is_running(void)
{
    return 1;
}

int ossl_cipher_generic_get_params(void)
{
    return 1;
}

const OSSL_PARAM *ossl_cipher_generic_gettable_params(void)
{
    return NULL;
}
