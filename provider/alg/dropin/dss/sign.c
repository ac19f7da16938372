/* Signing and verifying with ECDSA or DSA: the message, the choice of route, and each route. */
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "context.h"
#include "der.h"
#include "support/error.h"

static bool deterministic(const struct dss_context *context)
{
    return context->nonce_type == NONCE_DETERMINISTIC;
}

/* Before 3.2 the default provider would ignore the nonce type, and sign at random. */
static bool beyond_stock(const struct dss_context *context)
{
    return deterministic(context) && context->provider->host.release < OPENSSL_RELEASE(3, 2);
}

static bool check_nonce_type(const struct dss_context *context)
{
    return !deterministic(context) || context->scheme->check_deterministic == NULL
           || context->scheme->check_deterministic(context->key);
}

static bool check_digest_len(const struct dss_context *context, size_t len)
{
    return context->digest_len == 0 || len == context->digest_len
           || RAISE(context->provider, ERROR_PARAMETER, "a digest of %zu bytes where %zu are due",
                    len, context->digest_len);
}

/* The default provider's context for one operation on a digest. Only RFC 6979 needs to know which
 * hash that came from. */
static void *forward(const struct dss_context *context, const struct stock **stock)
{
    const bool fixed = deterministic(context);
    unsigned nonce_type = context->nonce_type;
    OSSL_PARAM params[] = {OSSL_PARAM_uint(NONCE_TYPE, &nonce_type), OSSL_PARAM_END,
                           OSSL_PARAM_END};
    struct twin twin;

    if (!twin_borrow(&twin, context->key, TO_OPERATE))
        return NULL;
    if (fixed && context->md != NULL)
        params[1] = OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST,
                                                     (char *)EVP_MD_get0_name(context->md), 0);

    void *ctx = dss_stock_context(context, twin.stock, twin.key, fixed ? params : NULL);

    *stock = twin.stock;
    twin_return(&twin);
    return ctx;
}

static int sign_forwarded(const struct dss_context *context, uint8_t *signature,
                          size_t *signature_len, size_t size, const uint8_t *digest, size_t len)
{
    const struct stock *stock;
    void *ctx = forward(context, &stock);

    if (ctx == NULL)
        return 0;

    int result = stock->signature.sign(ctx, signature, signature_len, size, digest, len);

    stock->signature.freectx(ctx);
    return result;
}

static int sign_natively(const struct dss_context *context, const struct dss_offer *offer,
                         uint8_t *signature, size_t *signature_len, const uint8_t *digest,
                         size_t len)
{
    const struct dss_scheme *scheme = context->scheme;
    struct provider *provider = context->provider;
    uint8_t pair[2 * DSS_LEN_MAX];
    struct nonce nonce;
    bool ok = deterministic(context)
                  ? nonce_start_rfc6979(&nonce, provider, &offer->key, digest, len, context->md)
                  : nonce_start_hedged(&nonce, provider, &offer->key, digest, len);

    ok = ok
         && check_status(provider, scheme->sign(pair, context->key, digest, len, &nonce.source),
                         scheme->name, "signing");
    nonce_end(&nonce);
    if (ok)
        *signature_len = dss_der_encode(signature, pair, offer->key.len);
    return ok;
}

int dss_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
             const unsigned char *tbs, size_t tbslen)
{
    struct dss_context *context = ctx;
    const struct dss_scheme *scheme = context->scheme;
    size_t bits = scheme->order_bits(context->key);
    bool needed = scheme->stock_drops_nonce_type ? deterministic(context) : beyond_stock(context);
    struct dss_offer offer;

    if (sig == NULL) {
        if (bits == 0)
            return sign_forwarded(context, NULL, siglen, 0, tbs, tbslen);
        *siglen = dss_der_max(bits);
        return 1;
    }
    if (!check_digest_len(context, tbslen)
        || (bits != 0 && !check_room(context->provider, sigsize, dss_der_max(bits))))
        return 0;
    if (!check_nonce_type(context))
        return 0;
    context->signed_natively = bits != 0 && scheme->offer_to_sign(&offer, context->key, needed);
    if (context->signed_natively) {
        trace(context->provider, "sign", scheme->name, offer.group, NATIVE);
        return sign_natively(context, &offer, sig, siglen, tbs, tbslen);
    }
    if (beyond_stock(context))
        return RAISE(context->provider, ERROR_UNAVAILABLE,
                     NONCE_TYPE " 1 needs OpenSSL 3.2, or a key that fastec accelerates");
    wrapped_trace(context->key, "sign", scheme->name);
    return sign_forwarded(context, sig, siglen, sigsize, tbs, tbslen);
}

static int verify_forwarded(const struct dss_context *context, const uint8_t *signature,
                            size_t signature_len, const uint8_t *digest, size_t len)
{
    const char *name = context->scheme->name;
    const struct stock *stock;

    /* The default provider's DSA would follow a null pointer. */
    if (!wrapped_has(context->key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        return RAISE(context->provider, ERROR_KEY, "%s key has no public half", name);
    wrapped_trace(context->key, "verify", name);

    void *ctx = forward(context, &stock);

    if (ctx == NULL)
        return 0;

    int result = stock->signature.verify(ctx, signature, signature_len, digest, len);

    stock->signature.freectx(ctx);
    return result;
}

/* Anything but the one DER encoding of two numbers of the right size is for the default provider to
 * judge. As there, a signature that is merely wrong leaves no error. */
int dss_verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
               size_t tbslen)
{
    const struct dss_context *context = ctx;
    const struct dss_scheme *scheme = context->scheme;
    fastec_status status = FASTEC_NO_MEMORY;
    uint8_t pair[2 * DSS_LEN_MAX];
    struct dss_offer offer;

    if (!check_digest_len(context, tbslen))
        return 0;
    if (!scheme->offer_to_verify(&offer, context->key)
        || !dss_der_decode(pair, offer.key.len, sig, siglen))
        return verify_forwarded(context, sig, siglen, tbs, tbslen);

    const struct table_loan loan =
        table_borrow(context->provider->tables, FOR_VERIFYING, offer.subject);

    if (loan.table != NULL || !offer.needs_table)
        status = scheme->verify_vartime(pair, context->key, loan.table, tbs, tbslen);
    if (status != FASTEC_NO_MEMORY)
        trace(context->provider, "verify", scheme->name, offer.group, table_route(&loan));

    const int result = status != FASTEC_NO_MEMORY
                           ? status == FASTEC_OK
                           : verify_forwarded(context, sig, siglen, tbs, tbslen);

    table_return(&loan, result == 1);
    return result;
}

static bool check_hashing(const struct dss_context *context)
{
    return context->hashing || RAISE(context->provider, ERROR_PARAMETER, "no message is begun");
}

int dss_update(void *ctx, const unsigned char *data, size_t datalen)
{
    const struct dss_context *context = ctx;

    return check_hashing(context) && EVP_DigestUpdate(context->hash, data, datalen);
}

static bool finish(struct dss_context *context, uint8_t digest[EVP_MAX_MD_SIZE], unsigned *len)
{
    bool ok = check_hashing(context) && EVP_DigestFinal_ex(context->hash, digest, len);

    context->hashing = context->digest_fixed = false;
    return ok;
}

/* Without one-shot functions libcrypto would finish a copy of the whole context. Copying the hash
 * alone is cheaper, and leaves the context as usable. */
static bool finish_copy(const struct dss_context *context, uint8_t digest[EVP_MAX_MD_SIZE],
                        unsigned *len)
{
    EVP_MD_CTX *copy;
    bool ok = digest_copy(context->provider, &copy, context->hash)
              && EVP_DigestFinal_ex(copy, digest, len);

    EVP_MD_CTX_free(copy);
    return ok;
}

int dss_digest_sign_final(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned len = 0;

    ((struct dss_context *)ctx)->digest_fixed = false;
    if (sig != NULL && !finish(ctx, digest, &len))
        return 0;
    return dss_sign(ctx, sig, siglen, sigsize, digest, len);
}

int dss_digest_sign(void *ctx, unsigned char *sig, size_t *siglen, size_t sigsize,
                    const unsigned char *tbs, size_t tbslen)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned len = 0;

    ((struct dss_context *)ctx)->digest_fixed = false;
    if (sig != NULL && !(dss_update(ctx, tbs, tbslen) && finish_copy(ctx, digest, &len)))
        return 0;
    return dss_sign(ctx, sig, siglen, sigsize, digest, len);
}

/* From 3.4 the default provider copies a message's signature first, and fails if it is empty. */
static int verify_message(struct dss_context *context, const uint8_t *signature,
                          size_t signature_len, const uint8_t *digest, size_t len)
{
    if (signature_len == 0 && context->provider->host.release >= OPENSSL_RELEASE(3, 4))
        return RAISE(context->provider, ERROR_SIGNATURE, "the signature is empty");
    return dss_verify(context, signature, signature_len, digest, len);
}

int dss_digest_verify_final(void *ctx, const unsigned char *sig, size_t siglen)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned len;

    return finish(ctx, digest, &len) ? verify_message(ctx, sig, siglen, digest, len) : 0;
}

int dss_digest_verify(void *ctx, const unsigned char *sig, size_t siglen, const unsigned char *tbs,
                      size_t tbslen)
{
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned len;

    ((struct dss_context *)ctx)->digest_fixed = false;
    if (!dss_update(ctx, tbs, tbslen) || !finish_copy(ctx, digest, &len))
        return 0;
    return verify_message(ctx, sig, siglen, digest, len);
}
