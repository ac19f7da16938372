/* The descriptor of a key type, or of an algorithm without keys. The lists that libcrypto asks for,
 * the OIDs and the TLS capabilities are built from the catalog of these, which alg/ supplies. */
#ifndef PROVIDER_ALGORITHM_H
#define PROVIDER_ALGORITHM_H

#include "provider.h"

/* What every key type of our own reports, as OpenSSL does for its own 255-bit keys. */
enum { SECURITY_BITS = 128 };

/* One dispatch table that we offer. A list of these ends in zeros. */
struct operation {
    int id; /* an OSSL_OP_ number */
    const OSSL_DISPATCH *functions;
    const char *names;      /* NULL if they are the algorithm's */
    const char *properties; /* NULL for PROVIDER_PROPERTY alone */
    unsigned needs, lacks;  /* offered only on releases with the first traits and not the second */
};

enum { OPERATION_LISTS_MAX = 4 };

struct algorithm {
    const char *name;
    const char *names; /* the name, then its aliases, with colons between */
    const char *description;
    const struct operation *operations[OPERATION_LISTS_MAX];

    /* The default provider has it too, and the `accelerate` option says whether we offer it. */
    bool is_dropin;

    /* For a type that `accelerate` lists by its members, such as named groups. Records that this
     * member is listed, or returns false if there is none of that name. */
    bool (*accelerate_member)(struct provider *provider, struct text name);

    const char *oid; /* if that is one of our own */

    /* TLS 1.3 code points, or 0. The group is a KEM if the key type has no exchange. */
    unsigned tls_group, tls_scheme;
    const char *tls_scheme_name;
    unsigned stock_has_group; /* a trait of the releases whose default provider announces it */
    unsigned security_bits;   /* if that is not SECURITY_BITS */

    /* Announces the default provider's TLS groups of this key type. NULL if that has none. */
    int (*announce_stock_groups)(struct provider *provider, const char *name,
                                 OSSL_CALLBACK *callback, void *arg);
};

/* Ends with NULL. */
extern const struct algorithm *const catalog[];

/* Reads the algorithms' options into provider->catalog, which the second call frees. */
bool catalog_start(struct provider *provider);
void catalog_release(struct provider *provider);

/* Whether the options let us offer the algorithm at this index. */
bool catalog_offers(const struct provider *provider, size_t index);

/* Writes a line that says which back end each family uses. */
void catalog_describe(char *out, size_t size, const struct provider *provider);

static inline unsigned algorithm_security_bits(const struct algorithm *algorithm)
{
    return algorithm->security_bits != 0 ? algorithm->security_bits : SECURITY_BITS;
}

static inline bool algorithm_has(const struct algorithm *algorithm, int id)
{
    for (size_t i = 0; i < OPERATION_LISTS_MAX; i++)
        for (const struct operation *each = algorithm->operations[i]; each && each->id; each++)
            if (each->id == id)
                return true;
    return false;
}

#endif
