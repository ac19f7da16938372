/* Creation, initialisation and parameters of an ECDSA or DSA context.
 *
 * Which digests and settings are allowed, and with which errors, depends on OpenSSL's release and
 * on its distributor. So only the common settings are handled here. Any other call is made on a
 * temporary context in stock (a replica), from which the settings are then read back. */
#include "context.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "support/error.h"
#include "support/query.h"

void *dss_new(struct provider *provider, const struct dss_scheme *scheme, const char *query)
{
    struct dss_context *context = allocate_context(provider, sizeof *context);

    if (context == NULL)
        return NULL;
    context->provider = provider;
    context->scheme = scheme;
    context->query = query != NULL ? query_without_us(provider, query) : NULL;
    if (query == NULL || context->query != NULL)
        return context;
    OPENSSL_free(context);
    return NULL;
}

void dss_free(void *ctx)
{
    struct dss_context *context = ctx;

    dropin_free(context->key);
    EVP_MD_CTX_free(context->hash);
    EVP_MD_free(context->md);
    OPENSSL_free(context->query);
    OPENSSL_free(context);
}

void *dss_dup(void *ctx)
{
    struct dss_context *context = ctx;
    struct dss_context *copy = dss_new(context->provider, context->scheme, context->query);

    if (copy == NULL)
        return NULL;
    if (!digest_copy(copy->provider, &copy->hash, context->hash)
        || (context->md != NULL && !EVP_MD_up_ref(context->md))) {
        dss_free(copy);
        return NULL;
    }
    dropin_hold(&copy->key, context->key);
    copy->md = context->md;
    copy->settings = context->settings;
    return copy;
}

static int stock_init(const struct replica *replica, bool signing, void *key,
                      const OSSL_PARAM params[])
{
    return (signing ? STOCK(replica->stock, signature_sign_init, SIGNATURE_SIGN_INIT)
                    : STOCK(replica->stock, signature_verify_init, SIGNATURE_VERIFY_INIT))(
        replica->ctx, key, params);
}

static int stock_digest_init(const struct replica *replica, bool signing, const char *digest,
                             const OSSL_PARAM params[])
{
    return (signing ? STOCK(replica->stock, signature_digest_sign_init, SIGNATURE_DIGEST_SIGN_INIT)
                    : STOCK(replica->stock, signature_digest_verify_init,
                            SIGNATURE_DIGEST_VERIFY_INIT))(replica->ctx, digest, NULL, params);
}

static bool replay(const struct replica *replica, struct dss_settings settings, void *key)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_uint(NONCE_TYPE, &settings.nonce_type),
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &settings.digest_len),
        OSSL_PARAM_END,
        OSSL_PARAM_END,
    };

    if (*settings.md_name != '\0')
        params[2] =
            OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, settings.md_name, 0);
    return stock_init(replica, settings.signing, key, params) > 0
           && (!settings.digest_fixed
               || stock_digest_init(replica, settings.signing, NULL, NULL) > 0);
}

bool dss_replica_start(struct replica *replica, const struct dss_context *context,
                       const struct twin *twin)
{
    const struct stock *stock = stock_find(context->provider, &context->scheme->stock);
    struct twin empty = {.temporary = true};

    *replica = (struct replica){stock, NULL};
    if (stock == NULL)
        return false;
    if (twin == NULL) {
        empty.stock = stock_find(context->provider, &context->scheme->key_type->keymgmt);
        if (empty.stock != NULL)
            empty.key = STOCK(empty.stock, keymgmt_new, KEYMGMT_NEW)(stock->provctx);
        twin = &empty;
    }
    if (twin->key != NULL)
        replica->ctx =
            STOCK(stock, signature_newctx, SIGNATURE_NEWCTX)(stock->provctx, context->query);

    const bool ok = replica->ctx != NULL && replay(replica, context->settings, twin->key);

    twin_return(&empty);
    return ok;
}

void dss_replica_end(const struct replica *replica)
{
    if (replica->ctx != NULL)
        STOCK(replica->stock, signature_freectx, SIGNATURE_FREECTX)(replica->ctx);
}

/* Changing the digest discards any message in progress. */
static bool use_digest(struct dss_context *context, const char *name, const char *query)
{
    EVP_MD *md = digest_fetch(context->provider, name, query);

    if (md == NULL)
        return false;
    EVP_MD_CTX_free(context->hash);
    context->hash = NULL;
    EVP_MD_free(context->md);
    context->md = md;
    OPENSSL_strlcpy(context->settings.md_name, name, sizeof context->settings.md_name);
    context->settings.digest_len = (size_t)EVP_MD_get_size(md);
    return true;
}

/* Stock may have taken some of the settings even in a call that failed. */
static bool read_back(struct dss_context *context, const struct replica *replica,
                      const OSSL_PARAM given[], bool succeeded)
{
    enum { QUERY_SIZE = 256 }; /* libcrypto's own limit */
    const OSSL_PARAM *properties = OSSL_PARAM_locate_const(given, OSSL_SIGNATURE_PARAM_PROPERTIES);
    struct dss_settings *settings = &context->settings;
    char name[DSS_NAME_SIZE] = "", query[QUERY_SIZE] = "";
    size_t digest_len = SIZE_MAX;
    OSSL_PARAM request[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, name, sizeof name - 1),
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &digest_len),
        OSSL_PARAM_uint(NONCE_TYPE, &settings->nonce_type),
        OSSL_PARAM_END,
    };

    if (!STOCK(replica->stock, signature_get_ctx_params, SIGNATURE_GET_CTX_PARAMS)(replica->ctx,
                                                                                   request))
        return false;

    const bool was_set = succeeded && OSSL_PARAM_locate_const(given, OSSL_SIGNATURE_PARAM_DIGEST);
    const bool differs = *name != '\0' && (context->md == NULL || !EVP_MD_is_a(context->md, name));
    const bool has_query =
        was_set && properties != NULL
        && OSSL_PARAM_get_utf8_string(properties, &(char *){query}, sizeof query);

    if ((differs || (was_set && !settings->digest_fixed))
        && !use_digest(context, name, has_query ? query : context->query))
        return false;
    OPENSSL_strlcpy(settings->md_name, name, sizeof settings->md_name);
    if (digest_len != SIZE_MAX)
        settings->digest_len = digest_len;
    return true;
}

static bool is_usual_digest(const struct dss_context *context, struct text name)
{
    const enum digest_id id = digest_identify(name);

    return id != DIGEST_COUNT
           && (!context->settings.digest_fixed || text_is(name, context->settings.md_name));
}

static bool is_usual_nonce_type(const OSSL_PARAM *p)
{
    return param_is(p, NONCE_TYPE) && p->data_type == OSSL_PARAM_UNSIGNED_INTEGER
           && p->data_size == sizeof(unsigned) && p->data != NULL;
}

/* Whether the parameters are at most one usual digest and one nonce type, which are then returned.
 * These need no replica, whose key takes a lock in libcrypto that a fork could leave held. */
static bool are_usual(const struct dss_context *context, const OSSL_PARAM params[],
                      const OSSL_PARAM **digest, const OSSL_PARAM **nonce_type)
{
    *digest = *nonce_type = NULL;
    for (const OSSL_PARAM *p = params; !params_empty(p); p++) {
        if (*digest == NULL && param_is(p, OSSL_SIGNATURE_PARAM_DIGEST)
            && is_usual_digest(context, text_of_param(p)))
            *digest = p;
        else if (*nonce_type == NULL && is_usual_nonce_type(p))
            *nonce_type = p;
        else if (!param_is(p, TLS_VERSION_PARAM))
            return false;
    }
    return true;
}

enum call { SET_PARAMS, INIT, DIGEST_INIT };

static bool configure_by_replica(struct dss_context *context, enum call call, bool signing,
                                 const char *digest, const OSSL_PARAM params[])
{
    const OSSL_PARAM *nonce_type = OSSL_PARAM_locate_const(params, NONCE_TYPE);
    struct replica replica;
    bool ok = dss_replica_start(&replica, context, NULL);

    if (ok) {
        ok = (call == DIGEST_INIT ? stock_digest_init(&replica, signing, digest, params)
              : call == INIT      ? stock_init(&replica, signing, NULL, params)
                                  : STOCK(replica.stock, signature_set_ctx_params,
                                          SIGNATURE_SET_CTX_PARAMS)(replica.ctx, params))
             > 0;
        ok = read_back(context, &replica, params, ok) && ok;
    }
    dss_replica_end(&replica);
    if (!ok || nonce_type == NULL || host_has(context->provider, HAS_NONCE_TYPE))
        return ok;
    return OSSL_PARAM_get_uint(nonce_type, &context->settings.nonce_type)
           || RAISE(context->provider, ERROR_PARAMETER, NONCE_TYPE " must be an unsigned integer");
}

/* `digest` is the name that a DIGEST_INIT was given. If it is NULL, the context keeps its digest.
 */
static bool configure(struct dss_context *context, enum call call, bool signing, const char *digest,
                      const OSSL_PARAM params[])
{
    const OSSL_PARAM *named, *nonce_type;
    char name[DSS_NAME_SIZE];

    if (!are_usual(context, params, &named, &nonce_type)
        || (digest != NULL ? !is_usual_digest(context, text_of(digest))
                           : call == DIGEST_INIT && context->md == NULL))
        return configure_by_replica(context, call, signing, digest, params);
    if (digest == NULL && named != NULL
        && OSSL_PARAM_get_utf8_string(named, &(char *){name}, sizeof name))
        digest = name;
    if (digest != NULL && !context->settings.digest_fixed
        && !use_digest(context, digest, context->query))
        return false;
    return nonce_type == NULL || OSSL_PARAM_get_uint(nonce_type, &context->settings.nonce_type);
}

int dss_set_params(void *ctx, const OSSL_PARAM params[])
{
    return configure(ctx, SET_PARAMS, false, NULL, params);
}

/* A NULL key keeps the one that the context has. */
static bool begin(struct dss_context *context, enum call call, bool signing, const char *digest,
                  struct dropin_key *key, const OSSL_PARAM params[])
{
    if (!dropin_check_current(context->provider, key, NULL))
        return false;
    if (key != NULL)
        dropin_hold(&context->key, key);
    if (context->key == NULL)
        return RAISE(context->provider, ERROR_KEY, "no key given");
    context->settings.signing = signing;
    if (!configure(context, call, signing, digest, params))
        return false;
    if (call != DIGEST_INIT)
        return true;
    context->settings.digest_fixed = true;
    return digest_start(context->provider, &context->hash, context->md);
}

int dss_sign_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, INIT, true, NULL, provkey, params);
}

int dss_verify_init(void *ctx, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, INIT, false, NULL, provkey, params);
}

int dss_digest_sign_init(void *ctx, const char *mdname, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, DIGEST_INIT, true, mdname, provkey, params);
}

int dss_digest_verify_init(void *ctx, const char *mdname, void *provkey, const OSSL_PARAM params[])
{
    return begin(ctx, DIGEST_INIT, false, mdname, provkey, params);
}

int dss_get_params(void *ctx, OSSL_PARAM params[])
{
    const struct dss_context *context = ctx;
    OSSL_PARAM *native = OSSL_PARAM_locate(params, PARAM_NATIVE);
    OSSL_PARAM *nonce_type = OSSL_PARAM_locate(params, NONCE_TYPE);
    struct replica replica;
    const bool ok = dss_replica_start(&replica, context, NULL)
                    && STOCK(replica.stock, signature_get_ctx_params,
                             SIGNATURE_GET_CTX_PARAMS)(replica.ctx, params)
                           > 0;

    dss_replica_end(&replica);
    if (!ok || (native != NULL && !OSSL_PARAM_set_int(native, dss_signs_natively(context))))
        return 0;
    return nonce_type == NULL || host_has(context->provider, HAS_NONCE_TYPE)
           || OSSL_PARAM_set_uint(nonce_type, context->settings.nonce_type)
           || RAISE(context->provider, ERROR_PARAMETER, NONCE_TYPE " must be an unsigned integer");
}

const OSSL_PARAM *dss_list_params(void *ctx, struct provider *provider,
                                  const struct dss_scheme *scheme, int id)
{
    /* `openssl pkeyutl -pkeyopt` and similar options pass on only what is listed. */
    static const OSSL_PARAM with_nonce_type[] = {
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, NULL),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };
    static const OSSL_PARAM within_message[] = {
        OSSL_PARAM_uint(OSSL_SIGNATURE_PARAM_KAT, NULL), /* ECDSA only */
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };
    const bool settable = id == OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS;
    struct replica replica = {stock_find_quietly(provider, &scheme->stock), NULL};

    if (settable && !host_has(provider, HAS_NONCE_TYPE))
        return with_nonce_type;

    const OSSL_PARAM *list = ctx == NULL || dss_replica_start(&replica, ctx, NULL)
                                 ? stock_list_params(replica.stock, id, replica.ctx)
                                 : NULL;

    dss_replica_end(&replica);
    /* Once a message has begun, stock may leave the nonce type out, though it still takes it. */
    if (settable && list != NULL && OSSL_PARAM_locate_const(list, NONCE_TYPE) == NULL)
        return params_empty(list) ? within_message + 1 : within_message;
    return list;
}

int dss_get_hash_params(void *ctx, OSSL_PARAM params[])
{
    const struct dss_context *context = ctx;

    return context->hash != NULL && EVP_MD_CTX_get_params(context->hash, params);
}

/* An XOF writes as many bytes as it is told to, which could overflow our digest buffer. */
int dss_set_hash_params(void *ctx, const OSSL_PARAM params[])
{
    const struct dss_context *context = ctx;
    size_t len;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++)
        if ((param_is(p, OSSL_DIGEST_PARAM_XOFLEN) || param_is(p, OSSL_DIGEST_PARAM_SIZE))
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
