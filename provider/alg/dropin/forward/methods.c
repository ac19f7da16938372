#include "methods.h"

#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "support/integer.h"

/* These are deprecated. Some builds of libcrypto lack them all, and OpenSSL 4 lacks the engines. */
#define OPTIONAL extern __attribute__((weak))

struct engine_st;
struct ec_key_st;
struct ec_key_method_st;
struct dsa_st;
struct dsa_method;

OPTIONAL struct engine_st *ENGINE_get_default_EC(void);
OPTIONAL struct engine_st *ENGINE_get_default_DSA(void);
OPTIONAL struct engine_st *ENGINE_get_digest_engine(int nid);
OPTIONAL int ENGINE_finish(struct engine_st *engine);

OPTIONAL const struct ec_key_method_st *EC_KEY_OpenSSL(void);
OPTIONAL const struct ec_key_method_st *EC_KEY_get_default_method(void);
OPTIONAL const struct ec_key_method_st *EC_KEY_get_method(const struct ec_key_st *key);
OPTIONAL int EC_KEY_set_method(struct ec_key_st *key, const struct ec_key_method_st *method);

OPTIONAL const struct dsa_method *DSA_OpenSSL(void);
OPTIONAL const struct dsa_method *DSA_get_default_method(void);
OPTIONAL const struct dsa_method *DSA_get_method(struct dsa_st *key);
OPTIONAL int DSA_set_method(struct dsa_st *key, const struct dsa_method *method);
OPTIONAL const BIGNUM *DSA_get0_priv_key(const struct dsa_st *key);
OPTIONAL int DSA_set0_key(struct dsa_st *key, BIGNUM *public_key, BIGNUM *private_key);

static bool can_see_ec(const struct provider *provider)
{
    return !provider->owns_libctx && EC_KEY_OpenSSL != NULL;
}

static bool can_see_dsa(const struct provider *provider)
{
    return !provider->owns_libctx && DSA_OpenSSL != NULL;
}

static bool has_engine(struct engine_st *(*get_default)(void))
{
    struct engine_st *engine = get_default != NULL ? get_default() : NULL;

    if (engine != NULL)
        ENGINE_finish(engine);
    return engine != NULL;
}

static bool ec_default_is_replaced(const struct provider *provider)
{
    return can_see_ec(provider)
           && (EC_KEY_get_default_method() != EC_KEY_OpenSSL()
               || has_engine(ENGINE_get_default_EC));
}

static bool ec_twin_is_foreign(const struct provider *provider, const void *twin)
{
    return can_see_ec(provider) && EC_KEY_get_method(twin) != EC_KEY_OpenSSL();
}

static bool ec_restore_builtin(void *twin)
{
    return EC_KEY_set_method(twin, EC_KEY_OpenSSL());
}

static bool dsa_default_is_replaced(const struct provider *provider)
{
    return can_see_dsa(provider)
           && (DSA_get_default_method() != DSA_OpenSSL() || has_engine(ENGINE_get_default_DSA));
}

static bool dsa_twin_is_foreign(const struct provider *provider, const void *twin)
{
    return can_see_dsa(provider) && DSA_get_method((void *)twin) != DSA_OpenSSL();
}

static bool dsa_restore_builtin(void *twin)
{
    return DSA_set_method(twin, DSA_OpenSSL());
}

const struct dropin_methods ec_methods = {ec_default_is_replaced, ec_twin_is_foreign,
                                          ec_restore_builtin};
const struct dropin_methods dsa_methods = {dsa_default_is_replaced, dsa_twin_is_foreign,
                                           dsa_restore_builtin};

enum halves halves_of_legacy_key(const struct provider *provider, int selection,
                                 const OSSL_PARAM params[], const char *lacks)
{
    const OSSL_PARAM *private_key = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);
    uint8_t placeholder[8];

    if (!host_has(provider, DROPS_KEY_METHODS) || OSSL_PARAM_locate_const(params, lacks) != NULL)
        return HALVES_TRUSTED;
    if (private_key == NULL || (selection & SELECT_PUBLIC))
        return HALVES_UNCHECKED;

    const bool is_short = integer_from_param(placeholder, sizeof placeholder, private_key);

    OPENSSL_cleanse(placeholder, sizeof placeholder);
    return is_short ? HALVES_REFUSED : HALVES_TRUSTED;
}

bool dsa_twin_protect(const struct provider *provider, struct twin *twin)
{
    if (!can_see_dsa(provider))
        return true;

    BIGNUM *exposed = (BIGNUM *)DSA_get0_priv_key(twin->key), *secure = BN_secure_new();

    if (secure == NULL || BN_copy(secure, exposed) == NULL) {
        BN_clear_free(secure);
        return false;
    }
    BN_set_flags(secure, BN_FLG_CONSTTIME);
    BN_clear(exposed); /* which the next call frees unwiped */
    return DSA_set0_key(twin->key, NULL, secure);
}

bool digest_has_engine(int nid)
{
    struct engine_st *engine =
        ENGINE_get_digest_engine != NULL ? ENGINE_get_digest_engine(nid) : NULL;

    if (engine != NULL)
        ENGINE_finish(engine);
    return engine != NULL;
}
