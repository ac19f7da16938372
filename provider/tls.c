#include "tls.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/prov_ssl.h>

#include "algorithm.h"
#include "registry.h"

/* TLS 1.3 and later, and no DTLS. Groups and schemes name these parameters alike. */
static const int first_tls = TLS1_3_VERSION, no_limit = 0, never = -1;

#define VERSIONS                                                                                   \
    OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, (void *)&first_tls),                         \
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, (void *)&no_limit),                      \
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, (void *)&never),                        \
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, (void *)&never)

static OSSL_PARAM string(const char *name, const char *value)
{
    return OSSL_PARAM_construct_utf8_string(name, (char *)value, 0);
}

static int announce_group(const struct algorithm *algorithm, OSSL_CALLBACK *callback, void *arg)
{
    unsigned is_kem = !algorithm_has(algorithm, OSSL_OP_KEYEXCH);
    unsigned security_bits = algorithm_security_bits(algorithm);
    const OSSL_PARAM params[] = {
        string(OSSL_CAPABILITY_TLS_GROUP_NAME, algorithm->name),
        string(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, algorithm->name),
        string(OSSL_CAPABILITY_TLS_GROUP_ALG, algorithm->name),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_ID, (void *)&algorithm->tls_group),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &security_bits),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_IS_KEM, &is_kem),
        VERSIONS,
        OSSL_PARAM_END,
    };

    return callback(params, arg);
}

/* The names are written out because the headers of OpenSSL 3.0 lack them. */
static int announce_scheme(const struct algorithm *algorithm, const char *object_name,
                           OSSL_CALLBACK *callback, void *arg)
{
    unsigned security_bits = algorithm_security_bits(algorithm);
    const OSSL_PARAM params[] = {
        string("tls-sigalg-iana-name", algorithm->tls_scheme_name),
        string("tls-sigalg-name", object_name),
        OSSL_PARAM_uint("tls-sigalg-code-point", (void *)&algorithm->tls_scheme),
        OSSL_PARAM_uint("tls-sigalg-sec-bits", &security_bits),
        VERSIONS,
        OSSL_PARAM_END,
    };

    return callback(params, arg);
}

int tls_capabilities(void *provctx, const char *capability, OSSL_CALLBACK *cb, void *arg)
{
    struct provider *provider = provctx;
    bool groups = text_equal(capability, "TLS-GROUP");
    bool schemes = text_equal(capability, "TLS-SIGALG");
    int ok = groups || schemes;

    for (size_t i = 0; ok && catalog[i] != NULL; i++) {
        const struct algorithm *algorithm = catalog[i];

        if (!catalog_offers(provider, i))
            continue;
        if (groups && algorithm->announce_stock_groups != NULL)
            ok = !host_has(provider, TIES_GROUPS_TO_KEY_MANAGERS)
                 || algorithm->announce_stock_groups(provider, algorithm->name, cb, arg);
        else if (groups && algorithm->tls_group != 0)
            ok = (provider->host.traits & algorithm->stock_has_group) != 0
                 || announce_group(algorithm, cb, arg);
        else if (schemes && algorithm->tls_scheme != 0)
            ok = announce_scheme(algorithm, registry_object_name(provider, i), cb, arg);
    }
    return ok;
}
