/* Signing and verifying with ECDSA or DSA: the message, the choice of route, and each route. */
#include <openssl/crypto.h>

#include "context.h"
#include "der.h"
#include "support/error.h"

/* How one digest is signed or verified. plan_end() must follow. */
struct plan {
    enum route route;
    struct dss_job job;
    struct table_ref ref;
};

static bool is_deterministic(const struct dss_context *context)
{
    return context->settings.signing && context->settings.nonce_type == NONCE_DETERMINISTIC;
}

/* If memory is short, frees the unused tables and tries again. Raises no error. */
static void *scratch_new(struct provider *provider, size_t size)
{
    errors_hold(provider);

    void *scratch = OPENSSL_malloc(size);

    if (scratch == NULL) {
        table_cache_flush(provider->tables);
        scratch = OPENSSL_malloc(size);
    }
    errors_drop(provider);
    return scratch;
}

/* For a job that can run natively. A deterministic signature does so even without its table, since
 * stock's DSA ignores the nonce type in the default library context. */
static void plan_route(struct plan *plan, const struct dss_context *context)
{
    struct dss_job *job = &plan->job;
    const bool signing = context->settings.signing;

    plan->ref =
        table_get(context->provider->tables, signing ? FOR_SIGNING : FOR_VERIFYING, job->subject);
    job->table = plan->ref.table;
    if (job->table == NULL && job->needs_table && !is_deterministic(context))
        return;
    if (job->scratch_size != 0) {
        job->scratch = scratch_new(context->provider, job->scratch_size);
        if (job->scratch == NULL)
            return;
    }
    plan->route = signing ? NATIVE : table_route(&plan->ref);
    trace(context->provider, signing ? "sign" : "verify", context->scheme->stock.name, job->group,
          plan->route);
}

static int plan_end(const struct plan *plan, int result)
{
    OPENSSL_free(plan->job.scratch);
    table_put(&plan->ref, result == 1);
    return result;
}

/* Any other call is forwarded, so that it fails with stock's error. */
static bool is_usual(const struct dss_context *context, size_t digest_len)
{
    const struct dss_settings *settings = &context->settings;

    return (settings->digest_len == 0 || digest_len == settings->digest_len)
           && (!settings->signing || settings->nonce_type == NONCE_HEDGED
               || (is_deterministic(context) && context->md != NULL
                   && !(EVP_MD_get_flags(context->md) & EVP_MD_FLAG_XOF)));
}

/* Starts a replica on the key's twin: for digest_*_final if `ends_message`, else for a digest. */
static bool forward(struct replica *replica, const struct dss_context *context,
                    enum twin_purpose purpose, bool ends_message)
{
    struct dss_context adjusted = *context;
    struct twin twin;

    adjusted.settings.digest_fixed = ends_message;
    *replica = (struct replica){0};

    const bool ok =
        twin_borrow(&twin, context->key, purpose) && dss_replica_start(replica, &adjusted, &twin);

    twin_return(&twin);
    return ok;
}

static int sign_forwarded(const struct dss_context *context, uint8_t *signature,
                          size_t *signature_len, size_t size, const uint8_t *digest, size_t len)
{
    struct replica replica;

    if (signature != NULL && is_deterministic(context)
        && !host_has(context->provider, HAS_NONCE_TYPE))
        return RAISE(context->provider, ERROR_UNAVAILABLE,
                     NONCE_TYPE
                     " 1 needs OpenSSL 3.2, or else a named digest of fixed length and a key "
                     "that fastec accelerates");
    if (signature != NULL)
        dropin_trace(context->key, "sign", context->scheme->stock.name);

    const int result = forward(&replica, context, TO_ASK, false)
                           ? STOCK(replica.stock, signature_sign, SIGNATURE_SIGN)(
                                 replica.ctx, signature, signature_len, size, digest, len)
                           : 0;

    dss_replica_end(&replica);
    return result;
}

static int sign_natively(const struct dss_context *context, const struct dss_job *job,
                         uint8_t *signature, size_t *signature_len, const uint8_t *digest,
                         size_t len)
{
    const struct dss_scheme *scheme = context->scheme;
    struct provider *provider = context->provider;
    uint8_t pair[2 * DSS_LEN_MAX];
    struct nonce nonce;
    bool ok = is_deterministic(context)
                  ? nonce_start_rfc6979(&nonce, provider, &job->key, digest, len, context->md)
                  : nonce_start_hedged(&nonce, provider, &job->key, digest, len);

    ok =
        ok
        && check_status(provider, scheme->sign(pair, job, context->key, digest, len, &nonce.source),
                        scheme->stock.name, "signing");
    nonce_end(&nonce);
    if (ok)
        *signature_len = dss_der_encode(signature, pair, job->key.len);
    return ok;
}

int dss_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
             const unsigned char *tbs, size_t tbslen)
{
    const struct dss_context *context = ctx;
    const struct dss_scheme *scheme = context->scheme;
    struct plan plan = {.route = FORWARDED};
    const bool can_sign = scheme->describe(&plan.job, context->key, true);
    const size_t longest = can_sign ? dss_der_max(plan.job.key.bits) : 0;

    if (sig == NULL && can_sign) {
        *siglen = longest;
        return 1;
    }
    if (sig != NULL
        && (!dropin_check_private(context->key)
            || (is_deterministic(context) && scheme->key_type->check_deterministic != NULL
                && !scheme->key_type->check_deterministic(context->key))))
        return 0;
    if (can_sign && sigsize >= longest && is_usual(context, tbslen)) {
        plan_route(&plan, context);
        if (plan.route == FORWARDED && is_deterministic(context))
            return plan_end(&plan, RAISE(context->provider, ERROR_MEMORY, "room to sign"));
    }
    return plan_end(&plan, plan.route == FORWARDED
                               ? sign_forwarded(context, sig, siglen, sigsize, tbs, tbslen)
                               : sign_natively(context, &plan.job, sig, siglen, tbs, tbslen));
}

bool dss_signs_natively(const struct dss_context *context)
{
    struct dss_job job;

    if (context->key == NULL || !context->scheme->describe(&job, context->key, true))
        return false;

    const struct table_ref ref = table_get(context->provider->tables, FOR_SIGNING, job.subject);
    const bool has_table = ref.table != NULL;

    table_put(&ref, false);
    return has_table || !job.needs_table || is_deterministic(context);
}

static int verify_forwarded(const struct dss_context *context, const uint8_t *signature,
                            size_t signature_len, const uint8_t *digest, size_t len)
{
    struct replica replica;

    if (!dropin_check_public(context->key))
        return 0;
    dropin_trace(context->key, "verify", context->scheme->stock.name);

    const int result = forward(&replica, context, TO_OPERATE, false)
                           ? STOCK(replica.stock, signature_verify, SIGNATURE_VERIFY)(
                                 replica.ctx, signature, signature_len, digest, len)
                           : 0;

    dss_replica_end(&replica);
    return result;
}

static bool in_range_vartime(const uint8_t *number, const struct nonce_key *key)
{
    static const uint8_t zero[DSS_LEN_MAX];

    return memcmp(number, zero, key->len) != 0 && memcmp(number, key->order, key->len) < 0;
}

/* Anything but the canonical DER of two numbers in range is forwarded. As in stock, a well-formed
 * but wrong signature leaves no error. */
int dss_verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
               size_t tbslen)
{
    const struct dss_context *context = ctx;
    const struct dss_scheme *scheme = context->scheme;
    struct plan plan = {.route = FORWARDED};
    const struct nonce_key *key = &plan.job.key;
    uint8_t pair[2 * DSS_LEN_MAX];

    if (is_usual(context, tbslen) && scheme->describe(&plan.job, context->key, false)
        && dss_der_decode(pair, key->len, sig, siglen) && in_range_vartime(pair, key)
        && in_range_vartime(pair + key->len, key))
        plan_route(&plan, context);
    return plan_end(&plan, plan.route == FORWARDED
                               ? verify_forwarded(context, sig, siglen, tbs, tbslen)
                               : scheme->verify_vartime(pair, &plan.job, context->key, tbs, tbslen)
                                     == FASTEC_OK);
}

int dss_update(void *ctx, const unsigned char *data, size_t datalen)
{
    const struct dss_context *context = ctx;

    return context->hash != NULL && EVP_DigestUpdate(context->hash, data, datalen);
}

int dss_digest_sign_final(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize)
{
    struct dss_context *context = ctx;
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned len = 0;

    if (context->hash == NULL || (sig != NULL && !EVP_DigestFinal_ex(context->hash, digest, &len)))
        return 0;
    context->settings.digest_fixed = false;
    return dss_sign(ctx, sig, siglen, sigsize, digest, len);
}

/* Some releases refuse an empty signature before they verify, whatever the message. */
static int verify_empty_signature(const struct dss_context *context, const uint8_t *signature)
{
    struct replica replica;
    const int result = forward(&replica, context, TO_ASK, true)
                           ? STOCK(replica.stock, signature_digest_verify_final,
                                   SIGNATURE_DIGEST_VERIFY_FINAL)(replica.ctx, signature, 0)
                           : 0;

    dss_replica_end(&replica);
    return result;
}

int dss_digest_verify_final(void *ctx, const unsigned char *sig, size_t siglen)
{
    struct dss_context *context = ctx;
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned len;

    if (context->hash == NULL || !EVP_DigestFinal_ex(context->hash, digest, &len))
        return 0;
    context->settings.digest_fixed = false;
    return siglen == 0 ? verify_empty_signature(context, sig)
                       : dss_verify(ctx, sig, siglen, digest, len);
}
