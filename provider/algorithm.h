/* The descriptor of a key type, from which the lists of algorithms, the OIDs and the TLS
 * capabilities are built, and the catalog of them all that alg/ supplies. */
#ifndef PROVIDER_ALGORITHM_H
#define PROVIDER_ALGORITHM_H

#include "provider.h"

/* What every key type of our own reports, as OpenSSL does for its own 255-bit keys. */
enum { SECURITY_BITS = 128 };

struct operation {
    const OSSL_DISPATCH *functions; /* NULL if the key type lacks the operation */
    const char *names;              /* NULL if they are the key type's */
    long since;                     /* the first release of OpenSSL that is offered it, or 0 */
};

/* An encoder or a decoder. */
struct key_codec {
    const char *properties;
    const OSSL_DISPATCH *functions;
};

struct algorithm {
    const char *name;
    const char *names; /* the name, then its aliases, with colons between */
    const char *description;
    long since;     /* the first release of OpenSSL that is offered it, or 0 */
    bool is_dropin; /* whether the default provider has this key type too */

    const OSSL_DISPATCH *keymgmt;
    struct operation keyexch, kem, signature;

    /* Each is NULL, or a list that ends in zeros. */
    const struct operation *composites; /* signatures whose names include a digest's */
    const struct key_codec *encoders, *decoders;

    const char *oid; /* if that is one of our own */

    /* TLS 1.3 code points, or 0. The group is a KEM if the key type has no exchange. */
    unsigned tls_group, tls_scheme;
    const char *tls_scheme_name;

    bool has_stock_groups; /* whether the default provider has TLS groups of this key type */
};

/* Ends with NULL. */
extern const struct algorithm *const catalog[];

/* Reads the options of the key types into provider->catalog, which the second call frees. */
bool catalog_start(struct provider *provider);
void catalog_release(struct provider *provider);

/* Writes a line that says which back end each family uses. */
void catalog_describe(char *out, size_t size, const struct provider *provider);

static inline bool algorithm_offered(const struct algorithm *algorithm,
                                     const struct provider *provider)
{
    return provider->host.release >= algorithm->since
           && (algorithm->is_dropin || provider->options.own_keys);
}

#endif
