/* The default provider's other operations on EC keys: DHKEM, and ECDSA with a fixed digest. */
#include "alg/dropin/forward/operation.h"
#include "ec.h"

RELAY_KEM(ec_kem_functions, &ec_type, "EC")

/* The composites differ in nothing but the digest, so any of them can list the parameters. */
static const struct relay_target any = {&ec_type, OSSL_OP_SIGNATURE, "ECDSA-SHA2-256", "ECDSA"};

static const OSSL_PARAM *gettable(void *ctx, void *provctx)
{
    return relay_params(ctx, provctx, &any, OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS);
}

static const OSSL_PARAM *settable(void *ctx, void *provctx)
{
    return relay_params(ctx, provctx, &any, OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS);
}

static const char **key_types(void)
{
    static const char *names[] = {"EC", NULL};

    return names;
}

/* The default provider's aliases for each name count for ours too. */
#define COMPOSITES(X)                                                                              \
    X(sha1, "ECDSA-SHA1")                                                                          \
    X(sha224, "ECDSA-SHA2-224")                                                                    \
    X(sha256, "ECDSA-SHA2-256")                                                                    \
    X(sha384, "ECDSA-SHA2-384")                                                                    \
    X(sha512, "ECDSA-SHA2-512")                                                                    \
    X(sha3_224, "ECDSA-SHA3-224")                                                                  \
    X(sha3_256, "ECDSA-SHA3-256")                                                                  \
    X(sha3_384, "ECDSA-SHA3-384")                                                                  \
    X(sha3_512, "ECDSA-SHA3-512")

#define TABLE(id, name)                                                                            \
    static void *id##_new(void *provctx, const char *query)                                        \
    {                                                                                              \
        static const struct relay_target target = {&ec_type, OSSL_OP_SIGNATURE, name, "ECDSA"};    \
                                                                                                   \
        return relay_new(provctx, &target, query);                                                 \
    }                                                                                              \
    static const OSSL_DISPATCH id[] = {                                                            \
        DISPATCH(SIGNATURE_NEWCTX, id##_new),                                                      \
        DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable),                                         \
        DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, settable),                                         \
        DISPATCH(SIGNATURE_QUERY_KEY_TYPES, key_types),                                            \
        RELAY_STREAM_FUNCTIONS,                                                                    \
        RELAY_SIGNATURE_FUNCTIONS,                                                                 \
    };

#define ENTRY(id, name) {id, name, OPENSSL_RELEASE(3, 4)},

COMPOSITES(TABLE)

const struct operation ecdsa_composites[] = {COMPOSITES(ENTRY){NULL, NULL, 0}};
