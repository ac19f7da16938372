/* The signature operation of ECDSA and of DSA, which differ only in their group.
 *
 * Hashing and parameters are handled here for every key. Each signature or verification of a digest
 * then runs in the family's code if it offers to, and otherwise in the default provider's. */
#ifndef PROVIDER_ALG_DROPIN_DSS_DSS_H
#define PROVIDER_ALG_DROPIN_DSS_DSS_H

#include "alg/cache/table_cache.h"
#include "alg/dropin/forward/key.h"
#include "fastec/status.h"
#include "nonce.h"

/* The longest order, in bytes, that a family may offer to handle. */
enum { DSS_LEN_MAX = 66 };

/* A family's offer to handle one operation. `pair` below is r, then s, each key.len bytes long. */
struct dss_offer {
    const char *group;    /* for the trace; may be empty */
    struct nonce_key key; /* only `len` matters for verifying */

    /* For verifying: the public key, and whether the offer stands only if that has a table. */
    struct table_subject subject;
    bool needs_table;
};

struct dss_scheme {
    const char *name;
    const struct wrapped_type *key_type;
    bool has_digest_size; /* whether the default provider knows that parameter for this scheme */

    /* Whether the default provider may sign at random even in a release that has the nonce type. */
    bool stock_drops_nonce_type;

    /* Whether it reports the digest's name as it was spelt, and not the canonical one. */
    bool repeats_digest_name;

    /* Raises an error if the key must not sign with a deterministic nonce. May be NULL. */
    bool (*check_deterministic)(const struct wrapped_key *key);

    /* The bits of the order, or 0 if only the twin knows. */
    size_t (*order_bits)(const struct wrapped_key *key);

    /* Asked once for each signature, which follows at once if the answer is yes and all is well.
     * `needed` says that forwarding could lose the nonce type. */
    bool (*offer_to_sign)(struct dss_offer *offer, struct wrapped_key *key, bool needed);
    fastec_status (*sign)(uint8_t *pair, struct wrapped_key *key, const uint8_t *digest,
                          size_t digest_len, const struct fastec_source *nonces);

    /* `table` is that of the offer's subject, or NULL. FASTEC_NO_MEMORY withdraws the offer. */
    bool (*offer_to_verify)(struct dss_offer *offer, const struct wrapped_key *key);
    fastec_status (*verify_vartime)(const uint8_t *pair, const struct wrapped_key *key,
                                    const void *table, const uint8_t *digest, size_t digest_len);
};

/* A signature's table is a constructor that calls dss_new(), and DSS_FUNCTIONS. */
void *dss_new(struct provider *provider, const struct dss_scheme *scheme, const char *query);

OSSL_FUNC_signature_freectx_fn dss_free;
OSSL_FUNC_signature_dupctx_fn dss_dup;
OSSL_FUNC_signature_sign_init_fn dss_sign_init, dss_verify_init;
OSSL_FUNC_signature_sign_fn dss_sign, dss_digest_sign;
OSSL_FUNC_signature_verify_fn dss_verify, dss_digest_verify;
OSSL_FUNC_signature_digest_sign_init_fn dss_digest_sign_init, dss_digest_verify_init;
OSSL_FUNC_signature_digest_sign_update_fn dss_update;
OSSL_FUNC_signature_digest_sign_final_fn dss_digest_sign_final;
OSSL_FUNC_signature_digest_verify_final_fn dss_digest_verify_final;
OSSL_FUNC_signature_get_ctx_params_fn dss_get_params, dss_get_hash_params;
OSSL_FUNC_signature_set_ctx_params_fn dss_set_params, dss_set_hash_params;
OSSL_FUNC_signature_gettable_ctx_params_fn dss_gettable_params, dss_settable_params;
OSSL_FUNC_signature_gettable_ctx_md_params_fn dss_gettable_hash_params, dss_settable_hash_params;

// clang-format off
#define DSS_FUNCTIONS                                                                              \
    DISPATCH(SIGNATURE_FREECTX, dss_free),                                                         \
    DISPATCH(SIGNATURE_DUPCTX, dss_dup),                                                           \
    DISPATCH(SIGNATURE_SIGN_INIT, dss_sign_init),                                                  \
    DISPATCH(SIGNATURE_SIGN, dss_sign),                                                            \
    DISPATCH(SIGNATURE_VERIFY_INIT, dss_verify_init),                                              \
    DISPATCH(SIGNATURE_VERIFY, dss_verify),                                                        \
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, dss_digest_sign_init),                                    \
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, dss_update),                                            \
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, dss_digest_sign_final),                                  \
    DISPATCH(SIGNATURE_DIGEST_SIGN, dss_digest_sign),                                              \
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, dss_digest_verify_init),                                \
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, dss_update),                                          \
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, dss_digest_verify_final),                              \
    DISPATCH(SIGNATURE_DIGEST_VERIFY, dss_digest_verify),                                          \
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, dss_get_params),                                            \
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, dss_gettable_params),                                  \
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, dss_set_params),                                            \
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, dss_settable_params),                                  \
    DISPATCH(SIGNATURE_GET_CTX_MD_PARAMS, dss_get_hash_params),                                    \
    DISPATCH(SIGNATURE_GETTABLE_CTX_MD_PARAMS, dss_gettable_hash_params),                          \
    DISPATCH(SIGNATURE_SET_CTX_MD_PARAMS, dss_set_hash_params),                                    \
    DISPATCH(SIGNATURE_SETTABLE_CTX_MD_PARAMS, dss_settable_hash_params),                          \
    DISPATCH_END
// clang-format on

#endif
