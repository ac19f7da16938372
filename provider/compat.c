#include "compat.h"

#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <stdlib.h>

#include "support/error.h"

#define RELEASE(major, minor, patch) (((major) * 1000L + (minor)) * 1000 + (patch))
#define NO_END LONG_MAX

static const struct {
    enum trait trait;
    long first, end; /* the first release with it, and the first after that without */
} spans[] = {
    {HAS_NONCE_TYPE, RELEASE(3, 2, 0), NO_END},
    {HAS_DHKEM, RELEASE(3, 2, 0), NO_END},
    {HAS_COMPOSITES, RELEASE(3, 4, 0), NO_END},
    {HAS_MLKEM, RELEASE(3, 5, 0), NO_END},
    {HAS_SECURITY_CATEGORY, RELEASE(3, 6, 0), NO_END},
    {HAS_DERIVE_SKEY, RELEASE(3, 6, 0), NO_END},
    {COMPLETES_EC_KEYS, RELEASE(3, 6, 0), NO_END},
    {CRASHES_ON_MISSING_PUBLIC_KEY, RELEASE(3, 6, 0), NO_END},
    {TIES_GROUPS_TO_KEY_MANAGERS, RELEASE(3, 0, 0), RELEASE(3, 5, 0)},
    {REUSES_FREED_ENCODER_KEY, RELEASE(3, 0, 0), RELEASE(3, 0, 17)},
    {REUSES_FREED_ENCODER_KEY, RELEASE(3, 1, 0),
     RELEASE(3, 5, 0)}, /* some late patches have a cure */
    {EXPORTS_COMPRESSED_POINTS, RELEASE(3, 0, 0), RELEASE(3, 0, 8)},
    {REPORTS_MISSING_GETTER, RELEASE(4, 0, 0), NO_END},
    {COMPARES_WHOLE_KEYS, RELEASE(3, 0, 0), RELEASE(3, 0, 8)},
    {DROPS_KEY_METHODS, RELEASE(4, 0, 0), NO_END},
    {KEEPS_MLKEM_KEYS_SECURE, RELEASE(3, 6, 0), NO_END},
    {COPIES_KDF_CONTEXTS, RELEASE(3, 1, 0), NO_END},
    {HAS_WIDE_HYBRID_SIZE, RELEASE(3, 6, 0), NO_END},
};

unsigned compat_traits(const char *version)
{
    char *rest;
    const long major = strtol(version, &rest, 10);
    const long minor = *rest == '.' ? strtol(rest + 1, &rest, 10) : 0;
    const long release = RELEASE(major, minor, *rest == '.' ? strtol(rest + 1, NULL, 10) : 0);
    unsigned traits = 0;

    for (size_t i = 0; i < COUNT(spans); i++)
        if (spans[i].first <= release && release < spans[i].end)
            traits |= spans[i].trait;
    return traits;
}

bool compat_must_free_methods(void)
{
    return OpenSSL_version_num() < 0x40100000;
}

int compat_lacks_getter(const struct provider *provider)
{
    enum { GET_CTX_PARAMS_NOT_SUPPORTED = 238 };

    return host_has(provider, REPORTS_MISSING_GETTER)
           && RAISE(provider, REASON(EVP, GET_CTX_PARAMS_NOT_SUPPORTED), "it has no parameters");
}

/* A module built for OpenSSL 3.0 finds this only on a release that has it. */
extern int ERR_pop(void) __attribute__((weak)); // NOLINT(readability-redundant-declaration)

void compat_drop_skey_error(const struct provider *provider)
{
    static const char before_name[] = "Algorithm (";
    const char *text = "";

    /* The queue of a host with its own libcrypto is out of reach. */
    if (!host_has(provider, HAS_DERIVE_SKEY) || provider->owns_libctx)
        return;

    const unsigned long error = ERR_peek_last_error_data(&text, NULL);
    const char *name = ERR_GET_LIB(error) == ERR_LIB_EVP ? strstr(text, before_name) : NULL;

    if (name == NULL)
        return;
    name += strlen(before_name);
    if (text_listed((struct text){name, strcspn(name, " ")},
                    "GENERIC-SECRET:AES:2.16.840.1.101.3.4.1"))
        ERR_pop();
}
