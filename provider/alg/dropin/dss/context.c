/* The life and the parameters of an ECDSA or DSA context. */
#include "context.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <string.h>

#include "support/error.h"

enum { QUERY_SIZE = 256 }; /* libcrypto's own limit */

void *dss_new(struct provider *provider, const struct dss_scheme *scheme, const char *query)
{
    struct dss_context *context = allocate(provider, sizeof *context);

    if (context == NULL)
        return NULL;
    context->provider = provider;
    context->scheme = scheme;
    context->query = query != NULL ? OPENSSL_strdup(query) : NULL;
    if (query == NULL || context->query != NULL)
        return context;
    OPENSSL_free(context);
    RAISE(provider, ERROR_MEMORY, "a property query");
    return NULL;
}

void dss_free(void *ctx)
{
    struct dss_context *context = ctx;

    wrapped_free(context->key);
    EVP_MD_CTX_free(context->hash);
    EVP_MD_free(context->md);
    OPENSSL_free(context->query);
    OPENSSL_free(context);
}

void *dss_dup(void *ctx)
{
    const struct dss_context *context = ctx;
    struct dss_context *copy = dss_new(context->provider, context->scheme, context->query);

    if (copy == NULL)
        return NULL;
    if (!digest_copy(copy->provider, &copy->hash, context->hashing ? context->hash : NULL)
        || (context->md != NULL && !EVP_MD_up_ref(context->md))) {
        dss_free(copy);
        return NULL;
    }
    wrapped_hold(&copy->key, context->key);
    copy->md = context->md;
    copy->digest_len = context->digest_len;
    copy->nonce_type = context->nonce_type;
    copy->signing = context->signing;
    copy->hashing = context->hashing;
    copy->digest_fixed = context->digest_fixed;
    memcpy(copy->md_name, context->md_name, sizeof copy->md_name);
    return copy;
}

void *dss_stock_context(const struct dss_context *context, const struct stock *stock, void *twin,
                        const OSSL_PARAM params[])
{
    const struct stock_signature *signature = &stock->signature;
    void *ctx = signature->newctx(stock->provctx, NULL);

    if (ctx == NULL
        || (context->signing ? signature->sign_init : signature->verify_init)(ctx, twin, params)
               > 0)
        return ctx;
    signature->freectx(ctx);
    return NULL;
}

/* Which digests are allowed, and how X.509 names them, depends on OpenSSL's version and on its
 * distributor but not on the key. So we put the question to the default provider, with an empty
 * key. `request` may be NULL. */
static bool ask_stock(const struct dss_context *context, const EVP_MD *md, OSSL_PARAM request[])
{
    const struct stock *stock = stock_find(context->provider, context->scheme->key_type->name);
    void *empty = stock != NULL ? stock->keymgmt.new(stock->provctx) : NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END};

    if (empty == NULL)
        return false;
    if (md != NULL)
        params[0] = OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST,
                                                     (char *)EVP_MD_get0_name(md), 0);

    void *ctx = dss_stock_context(context, stock, empty, params);
    bool ok = ctx != NULL && (request == NULL || stock->signature.get_ctx_params(ctx, request) > 0);

    if (ctx != NULL)
        stock->signature.freectx(ctx);
    stock->keymgmt.free(empty);
    return ok;
}

static bool choose_digest(struct dss_context *context, const char *name, const char *query)
{
    if (context->hashing && EVP_MD_is_a(context->md, name))
        return true;
    if (context->digest_fixed)
        return RAISE(context->provider, ERROR_PARAMETER,
                     "the digest cannot become %s in the middle of a message", name);

    EVP_MD *md = digest_fetch(context->provider, name, query);

    if (md == NULL
        || (digest_identify(text_of(name)) == DIGEST_COUNT && !ask_stock(context, md, NULL))) {
        EVP_MD_free(md);
        return false;
    }
    EVP_MD_free(context->md);
    context->md = md;
    context->hashing = false;
    OPENSSL_strlcpy(context->md_name, name, sizeof context->md_name);
    context->digest_len = (size_t)EVP_MD_get_size(md);
    return true;
}

static bool set_digest(struct dss_context *context, const OSSL_PARAM *digest,
                       const OSSL_PARAM *properties)
{
    char name[DSS_NAME_SIZE] = "", query[QUERY_SIZE] = "";

    if (!OSSL_PARAM_get_utf8_string(digest, &(char *){name}, sizeof name)
        || (properties != NULL
            && !OSSL_PARAM_get_utf8_string(properties, &(char *){query}, sizeof query)))
        return RAISE(context->provider, ERROR_PARAMETER,
                     "the digest's name or query is too long, or not a string");
    return choose_digest(context, name, properties != NULL ? query : context->query);
}

int dss_set_params(void *ctx, const OSSL_PARAM params[])
{
    struct dss_context *context = ctx;
    const OSSL_PARAM *p;
    size_t len;

    if (params_empty(params))
        return 1;
    p = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST);
    if (p != NULL
        && !set_digest(context, p,
                       OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_PROPERTIES)))
        return 0;
    p = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST_SIZE);
    if (p != NULL && context->scheme->has_digest_size) {
        if (!OSSL_PARAM_get_size_t(p, &len)
            || (context->digest_fixed && len != context->digest_len))
            return RAISE(context->provider, ERROR_PARAMETER, "%s is not the digest's", p->key);
        context->digest_len = len;
    }
    p = OSSL_PARAM_locate_const(params, NONCE_TYPE);
    if (p != NULL && !OSSL_PARAM_get_uint(p, &context->nonce_type))
        return RAISE(context->provider, ERROR_PARAMETER, NONCE_TYPE " must be an unsigned integer");
    return 1;
}

/* The list, which starts with the digest's size, as this context knows it. */
static const OSSL_PARAM *known(const struct dss_context *context, const OSSL_PARAM list[])
{
    return context == NULL || context->scheme->has_digest_size ? list : list + 1;
}

const OSSL_PARAM *dss_settable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, NULL),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return known(ctx, settable);
}

static bool answer(const struct dss_context *context, OSSL_PARAM *p)
{
    if (strcmp(p->key, OSSL_SIGNATURE_PARAM_DIGEST) == 0)
        return OSSL_PARAM_set_utf8_string(p, context->md == NULL
                                                     || context->scheme->repeats_digest_name
                                                 ? context->md_name
                                                 : EVP_MD_get0_name(context->md));
    if (strcmp(p->key, OSSL_SIGNATURE_PARAM_DIGEST_SIZE) == 0 && context->scheme->has_digest_size)
        return OSSL_PARAM_set_size_t(p, context->digest_len);
    if (strcmp(p->key, NONCE_TYPE) == 0)
        return OSSL_PARAM_set_uint(p, context->nonce_type);
    if (strcmp(p->key, PARAM_NATIVE) == 0)
        return OSSL_PARAM_set_int(p, context->signed_natively);
    if (strcmp(p->key, OSSL_SIGNATURE_PARAM_ALGORITHM_ID) != 0)
        return true;

    OSSL_PARAM request[] = {*p, OSSL_PARAM_END};
    bool ok = ask_stock(context, context->md, request);

    p->return_size = request->return_size;
    return ok;
}

int dss_get_params(void *ctx, OSSL_PARAM params[])
{
    for (OSSL_PARAM *p = params; !params_empty(p); p++)
        if (!answer(ctx, p))
            return 0;
    return 1;
}

const OSSL_PARAM *dss_gettable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, NULL),
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return known(ctx, gettable);
}

int dss_get_hash_params(void *ctx, OSSL_PARAM params[])
{
    const struct dss_context *context = ctx;

    return context->hash != NULL && EVP_MD_CTX_get_params(context->hash, params);
}

/* An extendable digest writes as many bytes as it is told to, whatever the room. */
int dss_set_hash_params(void *ctx, const OSSL_PARAM params[])
{
    const struct dss_context *context = ctx;
    size_t len;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++)
        if ((strcmp(p->key, OSSL_DIGEST_PARAM_XOFLEN) == 0
             || strcmp(p->key, OSSL_DIGEST_PARAM_SIZE) == 0)
            && (!OSSL_PARAM_get_size_t(p, &len) || len > EVP_MAX_MD_SIZE))
            return RAISE(context->provider, ERROR_PARAMETER, "%s must be at most %d", p->key,
                         EVP_MAX_MD_SIZE);
    return context->hash != NULL && EVP_MD_CTX_set_params(context->hash, params);
}

const OSSL_PARAM *dss_gettable_hash_params(void *ctx)
{
    return EVP_MD_gettable_ctx_params(((const struct dss_context *)ctx)->md);
}

const OSSL_PARAM *dss_settable_hash_params(void *ctx)
{
    return EVP_MD_settable_ctx_params(((const struct dss_context *)ctx)->md);
}

/* A NULL key keeps the one that the context has. */
static bool begin(struct dss_context *context, struct wrapped_key *key, const OSSL_PARAM params[],
                  bool signing)
{
    if (key != NULL)
        wrapped_hold(&context->key, key);
    if (context->key == NULL)
        return RAISE(context->provider, ERROR_KEY, "no key given");
    context->signing = signing;
    context->hashing = context->digest_fixed = false;
    return dss_set_params(context, params);
}

/* A NULL name keeps the digest that the context has. */
static bool begin_hashing(struct dss_context *context, const char *name)
{
    if (name != NULL && !choose_digest(context, name, context->query))
        return false;
    if (context->md == NULL)
        return RAISE(context->provider, ERROR_PARAMETER, "no digest named");
    context->hashing = digest_start(context->provider, &context->hash, context->md);
    context->digest_fixed = context->hashing;
    return context->hashing;
}

int dss_sign_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, provkey, params, true);
}

int dss_verify_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, provkey, params, false);
}

int dss_digest_sign_init(void *ctx, const char *mdname, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, provkey, params, true) && begin_hashing(ctx, mdname);
}

int dss_digest_verify_init(void *ctx, const char *mdname, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, provkey, params, false) && begin_hashing(ctx, mdname);
}
