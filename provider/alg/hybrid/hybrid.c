/* GLS254MLKEM768: ML-KEM-768 from the default provider beside a GLS254 exchange, for TLS 1.3.
 * In shares and in the secret, ML-KEM's part comes first. Keys are ephemeral: a private half never
 * enters or leaves. */
#include "hybrid.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "alg/own/kem.h"
#include "alg/own/raw/raw.h"
#include "support/error.h"
#include "support/trace.h"

#define NAME "GLS254MLKEM768"
#define MLKEM "ML-KEM-768"

enum {
    MLKEM_PUBLIC_LEN = 1184,
    MLKEM_CIPHERTEXT_LEN = 1088,
    MLKEM_SECRET_LEN = 32,
    MLKEM_CATEGORY = 3,
    CURVE_LEN = 32, /* of a public key and of an exchange's output */
    PUBLIC_LEN = MLKEM_PUBLIC_LEN + CURVE_LEN,
    CIPHERTEXT_LEN = MLKEM_CIPHERTEXT_LEN + CURVE_LEN,
    SECRET_LEN = MLKEM_SECRET_LEN + CURVE_LEN,
};

/* Both parts are present, or neither. They never change once made, so copies share them. */
struct hybrid_key {
    const struct algorithm *type;
    struct provider *provider;
    atomic_int references;
    EVP_PKEY *mlkem;
    struct raw_key *curve;
};

struct generator {
    struct provider *provider;
    int selection;
};

static void *key_new(void *provctx)
{
    struct hybrid_key *key = allocate(provctx, sizeof *key);

    if (key != NULL)
        *key = (struct hybrid_key){&hybrid_algorithm, provctx, 1, NULL, NULL};
    return key;
}

/* Gives the parts to the key if both exist, and otherwise frees them. */
static bool assign(struct hybrid_key *key, EVP_PKEY *mlkem, struct raw_key *curve)
{
    bool ok = mlkem != NULL && curve != NULL;

    EVP_PKEY_free(ok ? key->mlkem : mlkem);
    raw_key_free(ok ? key->curve : curve);
    if (ok) {
        key->mlkem = mlkem;
        key->curve = curve;
    }
    return ok;
}

static void key_free(void *keydata)
{
    struct hybrid_key *key = keydata;

    if (key == NULL || atomic_fetch_sub(&key->references, 1) > 1)
        return;
    EVP_PKEY_free(key->mlkem);
    raw_key_free(key->curve);
    OPENSSL_free(key);
}

static int has(const void *keydata, int selection)
{
    const struct hybrid_key *key = keydata;

    if (key == NULL)
        return 0;
    return key->curve != NULL ? raw_key_has(key->curve, selection)
                              : !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR);
}

static bool require(const struct hybrid_key *key, int selection)
{
    return has(key, selection) || RAISE(key->provider, ERROR_KEY, NAME " key lacks a needed half");
}

/* Importing an encapsulation key makes the default provider run FIPS 203's check on it. */
static bool set_public(struct hybrid_key *key, const uint8_t *in, size_t len)
{
    struct provider *provider = key->provider;

    if (len != PUBLIC_LEN)
        return check_status(provider, FASTEC_WRONG_LENGTH, NAME, "public key");

    struct raw_key *curve = raw_key_new(provider, &raw_gls254);
    EVP_PKEY *mlkem = NULL;

    if (curve != NULL && raw_key_set_public(curve, in + MLKEM_PUBLIC_LEN, CURVE_LEN)) {
        mlkem = EVP_PKEY_new_raw_public_key_ex(provider->libctx, MLKEM, STOCK_PROPERTY, in,
                                               MLKEM_PUBLIC_LEN);
        if (mlkem == NULL)
            RAISE(provider, ERROR_KEY, NAME " public key: the " MLKEM " half is refused");
    }
    return assign(key, mlkem, curve);
}

static bool get_public(const struct hybrid_key *key, uint8_t out[PUBLIC_LEN])
{
    size_t len = MLKEM_PUBLIC_LEN;

    if (!require(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
        || !EVP_PKEY_get_raw_public_key(key->mlkem, out, &len))
        return false;
    memcpy(out + MLKEM_PUBLIC_LEN, key->curve->public_key, CURVE_LEN);
    return true;
}

static void *key_dup(const void *keydata, int selection)
{
    const struct hybrid_key *key = keydata;
    struct hybrid_key *copy = key_new(key->provider);
    uint8_t share[PUBLIC_LEN];

    if (copy == NULL || key->curve == NULL || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return copy;
    if (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) {
        if (get_public(key, share) && set_public(copy, share, sizeof share))
            return copy;
    } else if (EVP_PKEY_up_ref(key->mlkem)) {
        copy->mlkem = key->mlkem;
        raw_key_hold(&copy->curve, key->curve);
        return copy;
    }
    key_free(copy);
    return NULL;
}

static int match(const void *keydata1, const void *keydata2, int selection)
{
    const struct hybrid_key *a = keydata1, *b = keydata2;

    return !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
           || (a->curve != NULL && b->curve != NULL && raw_match(a->curve, b->curve, selection)
               && EVP_PKEY_eq(a->mlkem, b->mlkem) == 1);
}

static int validate(const void *keydata, int selection, int checktype)
{
    (void)checktype;
    return require(keydata, selection);
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    const struct hybrid_key *key = keydata;
    uint8_t share[PUBLIC_LEN];
    bool ok = true;

    for (OSSL_PARAM *p = params; ok && !params_empty(p); p++) {
        if (strcmp(p->key, OSSL_PKEY_PARAM_BITS) == 0)
            ok = OSSL_PARAM_set_int(p, 768);
        else if (strcmp(p->key, OSSL_PKEY_PARAM_SECURITY_BITS) == 0)
            ok = OSSL_PARAM_set_int(p, SECURITY_BITS);
        else if (strcmp(p->key, SECURITY_CATEGORY) == 0)
            ok = OSSL_PARAM_set_int(p, MLKEM_CATEGORY);
        else if (strcmp(p->key, OSSL_PKEY_PARAM_MAX_SIZE) == 0)
            ok = OSSL_PARAM_set_int(p, CIPHERTEXT_LEN);
        else if (strcmp(p->key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) == 0)
            ok = get_public(key, share) && raw_answer_octets(key->provider, p, share, sizeof share);
    }
    return ok;
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(SECURITY_CATEGORY, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return gettable;
}

static int set_params(void *keydata, const OSSL_PARAM params[])
{
    struct hybrid_key *key = keydata;
    const uint8_t *share;
    size_t len;

    return raw_find_octets(key->provider, params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, &share, &len)
           && (share == NULL || set_public(key, share, len));
}

static int gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    return raw_check_group(((const struct generator *)genctx)->provider, NAME, params);
}

static void *gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    struct generator *generator =
        raw_check_group(provctx, NAME, params) ? allocate(provctx, sizeof *generator) : NULL;

    if (generator != NULL)
        *generator = (struct generator){provctx, selection};
    return generator;
}

static void *gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    const struct generator *generator = genctx;
    struct provider *provider = generator->provider;
    struct hybrid_key *key = key_new(provider);

    (void)cb;
    (void)cbarg;
    if (key == NULL || !(generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return key;
    trace(provider, "keygen", NAME, "", NATIVE);

    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(provider->libctx, MLKEM, STOCK_PROPERTY);
    EVP_PKEY *mlkem = NULL;

    if (ctx == NULL || EVP_PKEY_keygen_init(ctx) <= 0 || EVP_PKEY_keygen(ctx, &mlkem) <= 0)
        RAISE(provider, ERROR_LIBCRYPTO, "no " MLKEM " key from the default provider");
    EVP_PKEY_CTX_free(ctx);
    if (assign(key, mlkem, raw_key_generate(provider, &raw_gls254)))
        return key;
    key_free(key);
    return NULL;
}

static const OSSL_DISPATCH keymgmt_functions[] = {
    DISPATCH(KEYMGMT_NEW, key_new),
    DISPATCH(KEYMGMT_FREE, key_free),
    DISPATCH(KEYMGMT_DUP, key_dup),
    DISPATCH(KEYMGMT_HAS, has),
    DISPATCH(KEYMGMT_MATCH, match),
    DISPATCH(KEYMGMT_VALIDATE, validate),
    DISPATCH(KEYMGMT_GET_PARAMS, get_params),
    DISPATCH(KEYMGMT_GETTABLE_PARAMS, gettable_params),
    DISPATCH(KEYMGMT_SET_PARAMS, set_params),
    DISPATCH(KEYMGMT_SETTABLE_PARAMS, raw_settable_params),
    DISPATCH(KEYMGMT_GEN_INIT, gen_init),
    DISPATCH(KEYMGMT_GEN_SET_PARAMS, gen_set_params),
    DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, raw_gen_settable_params),
    DISPATCH(KEYMGMT_GEN, gen),
    DISPATCH(KEYMGMT_GEN_CLEANUP, raw_gen_cleanup),
    DISPATCH_END,
};

static EVP_PKEY_CTX *mlkem_context(const struct hybrid_key *key)
{
    return EVP_PKEY_CTX_new_from_pkey(key->provider->libctx, key->mlkem, STOCK_PROPERTY);
}

static bool encapsulate(const void *keydata, uint8_t *ciphertext, uint8_t *secret)
{
    const struct hybrid_key *key = keydata;

    if (!require(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
        || !raw_key_exchange_fresh(key->curve, ciphertext + MLKEM_CIPHERTEXT_LEN,
                                   secret + MLKEM_SECRET_LEN))
        return false;

    EVP_PKEY_CTX *ctx = mlkem_context(key);
    size_t len = MLKEM_CIPHERTEXT_LEN, secret_len = MLKEM_SECRET_LEN;
    bool ok = ctx != NULL && EVP_PKEY_encapsulate_init(ctx, NULL) > 0
              && EVP_PKEY_encapsulate(ctx, ciphertext, &len, secret, &secret_len) > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok || RAISE(key->provider, ERROR_LIBCRYPTO, MLKEM " encapsulation");
}

static bool decapsulate(const void *keydata, uint8_t *secret, const uint8_t *ciphertext)
{
    const struct hybrid_key *key = keydata;

    if (!require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        || !raw_key_exchange(key->curve, secret + MLKEM_SECRET_LEN,
                             ciphertext + MLKEM_CIPHERTEXT_LEN, CURVE_LEN))
        return false;

    EVP_PKEY_CTX *ctx = mlkem_context(key);
    size_t secret_len = MLKEM_SECRET_LEN;
    bool ok =
        ctx != NULL && EVP_PKEY_decapsulate_init(ctx, NULL) > 0
        && EVP_PKEY_decapsulate(ctx, secret, &secret_len, ciphertext, MLKEM_CIPHERTEXT_LEN) > 0;

    EVP_PKEY_CTX_free(ctx);
    return ok || RAISE(key->provider, ERROR_LIBCRYPTO, MLKEM " decapsulation");
}

static const char *name_of(const void *key)
{
    (void)key;
    return NAME;
}

static size_t ciphertext_len(const void *key)
{
    (void)key;
    return CIPHERTEXT_LEN;
}

static void hold(void **slot, void *keydata)
{
    struct hybrid_key *key = keydata;

    if (key != NULL)
        atomic_fetch_add(&key->references, 1);
    key_free(*slot);
    *slot = key;
}

static void *context_new(void *provctx)
{
    static const struct kem_scheme scheme = {name_of, ciphertext_len, SECRET_LEN,
                                             hold,    encapsulate,    decapsulate};

    return kem_new(provctx, &scheme);
}

static const OSSL_DISPATCH kem_functions[] = {DISPATCH(KEM_NEWCTX, context_new),
                                              KEM_FUNCTIONS(kem_init)};

static const struct operation operations[] = {
    {OSSL_OP_KEYMGMT, .functions = keymgmt_functions},
    {OSSL_OP_KEM, .functions = kem_functions},
    {0},
};

const struct algorithm hybrid_algorithm = {
    .name = NAME,
    .names = NAME,
    .description = "fastec hybrid of GLS254 and " MLKEM,
    .needs = HAS_MLKEM,
    .operations = {operations},
    .tls_group = 0xFE73,
};
