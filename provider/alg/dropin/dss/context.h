/* What dss_context.c, which keeps a signature's settings, shares with dss_sign.c. */
#ifndef PROVIDER_ALG_DROPIN_DSS_CONTEXT_H
#define PROVIDER_ALG_DROPIN_DSS_CONTEXT_H

#include "dss.h"

enum { DSS_NAME_SIZE = 50 }; /* libcrypto's own limit */

struct dss_context {
    struct provider *provider;
    const struct dss_scheme *scheme;
    struct wrapped_key *key;
    char *query;
    EVP_MD *md;
    char md_name[DSS_NAME_SIZE]; /* as it was spelt */
    EVP_MD_CTX *hash;
    size_t digest_len; /* that a digest must have, or 0 for any */
    unsigned nonce_type;
    bool signing;
    bool hashing;         /* whether `hash` holds the start of a message */
    bool digest_fixed;    /* from the start of a message to the first call that could end it */
    bool signed_natively; /* the last time */
};

/* A context of the default provider, begun as ours was but on this key of its own. */
void *dss_stock_context(const struct dss_context *context, const struct stock *stock, void *twin,
                        const OSSL_PARAM params[]);

#endif
