/* What context.c, which keeps a signature's settings, shares with sign.c. */
#ifndef PROVIDER_ALG_DROPIN_DSS_CONTEXT_H
#define PROVIDER_ALG_DROPIN_DSS_CONTEXT_H

#include "dss.h"

enum { DSS_NAME_SIZE = 50 }; /* libcrypto's own limit */

struct dss_settings {
    char md_name[DSS_NAME_SIZE]; /* empty if no digest is set */
    size_t digest_len;           /* the required length of a digest, or 0 for any */
    unsigned nonce_type;
    bool signing;
    bool digest_fixed; /* true from a digest init to the first call of final */
};

struct dss_context {
    struct provider *provider;
    const struct dss_scheme *scheme;
    struct dropin_key *key;
    char *query; /* without the clauses that select fastec; may be NULL */
    struct dss_settings settings;
    EVP_MD *md;
    EVP_MD_CTX *hash; /* NULL if no message is begun */
};

/* Whether a signature with valid arguments would now run natively. */
bool dss_signs_natively(const struct dss_context *context);

/* One of stock's contexts with our settings, for a single call. */
struct replica {
    const struct stock *stock;
    void *ctx;
};

/* If `twin` is NULL the replica gets an empty key, which is enough to get and set parameters. After
 * a failure, dss_replica_end() is harmless. */
bool dss_replica_start(struct replica *replica, const struct dss_context *context,
                       const struct twin *twin);
void dss_replica_end(const struct replica *replica);

#endif
