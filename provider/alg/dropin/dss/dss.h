/* The signature operation of ECDSA and of DSA ("DSS"), which differ only in their group.
 *
 * We hash the message for every key. Each signature or verification of a digest then runs in the
 * family's code if it can, and is otherwise forwarded. */
#ifndef PROVIDER_ALG_DROPIN_DSS_DSS_H
#define PROVIDER_ALG_DROPIN_DSS_DSS_H

#include "alg/cache/table_cache.h"
#include "alg/dropin/forward/operation.h"
#include "algorithm.h"
#include "fastec/status.h"
#include "nonce.h"

/* The longest order, in bytes, that a family may handle. */
enum { DSS_LEN_MAX = 66 };

/* One native signature or verification. `pair` below is r, then s, each key.len bytes long. */
struct dss_job {
    /* The family fills these. */
    const char *group; /* for the trace; may be empty */
    struct nonce_key key;
    struct table_subject subject; /* the key or domain whose table would help, if any */
    bool needs_table;             /* without that table, stock is at least as fast */
    size_t scratch_size;

    const void *table; /* or NULL */
    void *scratch;
};

struct dss_scheme {
    struct stock_name stock;
    const struct dropin_type *key_type;

    /* Fills the job, or returns false if this key cannot run it natively. No other effect. */
    bool (*describe)(struct dss_job *job, const struct dropin_key *key, bool signing);

    fastec_status (*sign)(uint8_t *pair, const struct dss_job *job, const struct dropin_key *key,
                          const uint8_t *digest, size_t digest_len,
                          const struct fastec_source *nonces);
    fastec_status (*verify_vartime)(const uint8_t *pair, const struct dss_job *job,
                                    const struct dropin_key *key, const uint8_t *digest,
                                    size_t digest_len);
};

void *dss_new(struct provider *provider, const struct dss_scheme *scheme, const char *query);

/* Lists the parameters. `ctx` may be NULL. */
const OSSL_PARAM *dss_list_params(void *ctx, struct provider *provider,
                                  const struct dss_scheme *scheme, int id);

OSSL_FUNC_signature_freectx_fn dss_free;
OSSL_FUNC_signature_dupctx_fn dss_dup;
OSSL_FUNC_signature_sign_init_fn dss_sign_init, dss_verify_init;
OSSL_FUNC_signature_sign_fn dss_sign;
OSSL_FUNC_signature_verify_fn dss_verify;
OSSL_FUNC_signature_digest_sign_init_fn dss_digest_sign_init, dss_digest_verify_init;
OSSL_FUNC_signature_digest_sign_update_fn dss_update;
OSSL_FUNC_signature_digest_sign_final_fn dss_digest_sign_final;
OSSL_FUNC_signature_digest_verify_final_fn dss_digest_verify_final;
OSSL_FUNC_signature_get_ctx_params_fn dss_get_params, dss_get_hash_params;
OSSL_FUNC_signature_set_ctx_params_fn dss_set_params, dss_set_hash_params;
OSSL_FUNC_signature_gettable_ctx_md_params_fn dss_gettable_hash_params, dss_settable_hash_params;

/* Defines the dispatch table `id`. Like stock's it has no one-shot functions: given those,
 * libcrypto from 3.2 allows only one signature for each init. */
#define DSS_SIGNATURE(id, scheme)                                                                  \
    static void *id##_new(void *provctx, const char *query)                                        \
    {                                                                                              \
        return dss_new(provctx, &(scheme), query);                                                 \
    }                                                                                              \
    static const OSSL_PARAM *id##_gettable(void *ctx, void *provctx)                               \
    {                                                                                              \
        return dss_list_params(ctx, provctx, &(scheme), OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS);  \
    }                                                                                              \
    static const OSSL_PARAM *id##_settable(void *ctx, void *provctx)                               \
    {                                                                                              \
        return dss_list_params(ctx, provctx, &(scheme), OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS);  \
    }                                                                                              \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(SIGNATURE_NEWCTX, id##_new),                                                      \
        DISPATCH(SIGNATURE_FREECTX, dss_free),                                                     \
        DISPATCH(SIGNATURE_DUPCTX, dss_dup),                                                       \
        DISPATCH(SIGNATURE_SIGN_INIT, dss_sign_init),                                              \
        DISPATCH(SIGNATURE_SIGN, dss_sign),                                                        \
        DISPATCH(SIGNATURE_VERIFY_INIT, dss_verify_init),                                          \
        DISPATCH(SIGNATURE_VERIFY, dss_verify),                                                    \
        DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, dss_digest_sign_init),                                \
        DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, dss_update),                                        \
        DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, dss_digest_sign_final),                              \
        DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, dss_digest_verify_init),                            \
        DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, dss_update),                                      \
        DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, dss_digest_verify_final),                          \
        DISPATCH(SIGNATURE_GET_CTX_PARAMS, dss_get_params),                                        \
        DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, id##_gettable),                                    \
        DISPATCH(SIGNATURE_SET_CTX_PARAMS, dss_set_params),                                        \
        DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, id##_settable),                                    \
        DISPATCH(SIGNATURE_GET_CTX_MD_PARAMS, dss_get_hash_params),                                \
        DISPATCH(SIGNATURE_GETTABLE_CTX_MD_PARAMS, dss_gettable_hash_params),                      \
        DISPATCH(SIGNATURE_SET_CTX_MD_PARAMS, dss_set_hash_params),                                \
        DISPATCH(SIGNATURE_SETTABLE_CTX_MD_PARAMS, dss_settable_hash_params),                      \
        DISPATCH_END,                                                                              \
    };

/* A scheme's composite signatures, which are always forwarded. Stock's aliases for each name count
 * for ours too. */
#define DSS_COMPOSITES(X, scheme)                                                                  \
    X(sha1, scheme, "-SHA1")                                                                       \
    X(sha224, scheme, "-SHA2-224")                                                                 \
    X(sha256, scheme, "-SHA2-256")                                                                 \
    X(sha384, scheme, "-SHA2-384")                                                                 \
    X(sha512, scheme, "-SHA2-512")                                                                 \
    X(sha3_224, scheme, "-SHA3-224")                                                               \
    X(sha3_256, scheme, "-SHA3-256")                                                               \
    X(sha3_384, scheme, "-SHA3-384")                                                               \
    X(sha3_512, scheme, "-SHA3-512")

/* For that list: the dispatch table, given a function key_types(), and the struct operation. */
#define DSS_COMPOSITE(id, scheme, digest)                                                          \
    FORWARD_SIGNATURE(id, scheme digest, scheme, key_types, TAKES_STREAMS)
#define DSS_COMPOSITE_ENTRY(id, scheme, digest)                                                    \
    {OSSL_OP_SIGNATURE, id, scheme digest, .needs = HAS_COMPOSITES},

#endif
