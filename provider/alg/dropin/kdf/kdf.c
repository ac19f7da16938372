/* libssl makes a new context for each step of the key schedule, and gives it one derivation with
 * all the parameters. We serve that call, and forward every other. */
#include "kdf.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include "alg/dropin/forward/methods.h"
#include "alg/dropin/forward/operation.h"
#include "schedule.h"
#include "support/error.h"
#include "support/trace.h"

#define NAME OSSL_KDF_NAME_TLS1_3_KDF

/* In the order in which libssl gives them. */
enum field { MODE, DIGEST, KEY, SALT, PREFIX, LABEL, DATA, PROPERTIES, FIELDS };

static const struct {
    const char *name;
    unsigned type;
} fields[FIELDS] = {
    {OSSL_KDF_PARAM_MODE, OSSL_PARAM_INTEGER},
    {OSSL_KDF_PARAM_DIGEST, OSSL_PARAM_UTF8_STRING},
    {OSSL_KDF_PARAM_KEY, OSSL_PARAM_OCTET_STRING},
    {OSSL_KDF_PARAM_SALT, OSSL_PARAM_OCTET_STRING},
    {OSSL_KDF_PARAM_PREFIX, OSSL_PARAM_OCTET_STRING},
    {OSSL_KDF_PARAM_LABEL, OSSL_PARAM_OCTET_STRING},
    {OSSL_KDF_PARAM_DATA, OSSL_PARAM_OCTET_STRING},
    {OSSL_KDF_PARAM_PROPERTIES, OSSL_PARAM_UTF8_STRING},
};

/* Longer than any shared secret of TLS. */
enum { VALUE_MAX = 2048 };

/* A copy of a call's parameters. A context remembers them, so a later call needs them again. */
struct request {
    size_t size;
    struct octets values[FIELDS];
    uint8_t bytes[];
};

/* At most one of `served` and `forward` is set. A new context has neither. */
struct kdf {
    struct provider *provider;
    struct request *served;
    struct forward *forward;
};

static const struct forward_target kdf_target = {{OSSL_OP_KDF, NAME, NULL}, NAME};

/* Fails on a parameter that libssl would not give, or on an empty one, which each release treats in
 * its own way. A string's value includes its terminator. */
static bool read_params(struct octets values[FIELDS], const OSSL_PARAM params[])
{
    size_t field = 0;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++) {
        for (size_t tried = 0; !param_is(p, fields[field].name); field = (field + 1) % FIELDS)
            if (++tried == FIELDS)
                return false;
        if (p->data_type != fields[field].type || p->data == NULL || values[field].data != NULL)
            return false;
        values[field].data = p->data;
        values[field].len =
            p->data_type == OSSL_PARAM_UTF8_STRING ? strlen(p->data) + 1 : p->data_size;
        if (values[field].len == 0 || values[field].len > VALUE_MAX)
            return false;
    }
    return values[MODE].len == sizeof(int) && values[DIGEST].data != NULL;
}

static struct request *request_new(struct provider *provider, const struct octets values[FIELDS])
{
    size_t size = sizeof(struct request);

    for (size_t i = 0; i < FIELDS; i++)
        size += values[i].len;

    struct request *request = allocate(provider, size);

    if (request == NULL)
        return NULL;
    request->size = size;
    for (size_t i = 0, used = 0; i < FIELDS; used += values[i++].len)
        if (values[i].data != NULL)
            request->values[i] = (struct octets){
                memcpy(request->bytes + used, values[i].data, values[i].len), values[i].len};
    return request;
}

static int mode_of(const struct octets values[FIELDS])
{
    int mode;

    memcpy(&mode, values[MODE].data, sizeof mode);
    return mode;
}

static bool has_tls_lengths(const struct octets values[FIELDS], size_t hash_len, size_t out_len)
{
    const struct octets key = values[KEY], salt = values[SALT], data = values[DATA];

    if (values[PREFIX].len + values[LABEL].len > SCHEDULE_FIELD_MAX)
        return false;
    if (mode_of(values) == EVP_KDF_HKDF_MODE_EXTRACT_ONLY)
        return (salt.data == NULL || salt.len == hash_len) && data.data == NULL
               && out_len == hash_len;
    return mode_of(values) == EVP_KDF_HKDF_MODE_EXPAND_ONLY && key.len == hash_len
           && salt.data == NULL && data.len <= SCHEDULE_FIELD_MAX && out_len > 0
           && out_len <= SCHEDULE_BLOCKS_MAX * hash_len;
}

static const struct digest {
    enum digest_id id;
    int nid;
    size_t len;
    struct stock_name in_stock;
} digests[] = {
    {DIGEST_SHA256, NID_sha256, 32, {OSSL_OP_DIGEST, "SHA2-256", NULL}},
    {DIGEST_SHA384, NID_sha384, 48, {OSSL_OP_DIGEST, "SHA2-384", NULL}},
};

static bool is_from(const EVP_MD *md, const struct stock *stock)
{
    return md != NULL && EVP_MD_get0_provider(md) == EVP_KEYMGMT_get0_provider(stock->anchor);
}

/* Stock's functions for the digest, unless the program prefers another provider's or an ENGINE's.
 *
 * libssl passes EVP_MD_get0_name() of the digest that it chose. If that pointer is the name of our
 * cached digest, the two are the same EVP_MD, and the fetch can be skipped. */
static const struct stock *find_digest(struct provider *provider, const struct digest *digest,
                                       const char *name, const char *query)
{
    const struct stock *stock = stock_find_quietly(provider, &digest->in_stock);
    const EVP_MD *cached = atomic_load(&provider->digests[digest->id]);

    if (stock == NULL || digest_has_engine(digest->nid))
        return NULL;
    if (query == NULL && cached != NULL && name == EVP_MD_get0_name(cached))
        return is_from(cached, stock) ? stock : NULL;

    errors_hold(provider);
    digest_common(provider, digest->id); /* fills the cache for the next call */

    EVP_MD *fetched = EVP_MD_fetch(provider->libctx, name, query);
    const bool is_stocks = is_from(fetched, stock);

    errors_drop(provider);
    EVP_MD_free(fetched);
    return is_stocks ? stock : NULL;
}

/* Whether we serve the call. If so, sets the step's digest. */
static bool choose_digest(struct schedule_step *step, struct provider *provider,
                          const struct octets values[FIELDS])
{
    const char *name = (const char *)values[DIGEST].data;
    const enum digest_id id = digest_identify(text_of(name));

    for (const struct digest *digest = digests; digest < digests + COUNT(digests); digest++) {
        if (digest->id != id || !has_tls_lengths(values, digest->len, step->out_len))
            continue;
        step->digest = find_digest(provider, digest, name, (const char *)values[PROPERTIES].data);
        step->hash_len = digest->len;
    }
    return step->digest != NULL;
}

/* It works from the copy, so the output may overlap an input. */
static bool serve(struct kdf *kdf, const struct octets given[FIELDS], struct schedule_step *step)
{
    kdf->served = request_new(kdf->provider, given);
    if (kdf->served == NULL)
        return false;

    const struct octets *values = kdf->served->values;

    step->key = values[KEY];
    step->salt = values[SALT];
    step->prefix = values[PREFIX];
    step->label = values[LABEL];
    step->context = values[DATA];
    trace(kdf->provider, "derive", NAME, "", NATIVE);
    return (mode_of(values) == EVP_KDF_HKDF_MODE_EXTRACT_ONLY ? schedule_extract(step)
                                                              : schedule_expand(step))
           || RAISE(kdf->provider, ERROR_LIBCRYPTO, "cannot hash in " NAME);
}

static void reset(void *ctx)
{
    struct kdf *kdf = ctx;

    if (kdf->served != NULL)
        OPENSSL_clear_free(kdf->served, kdf->served->size);
    forward_free(kdf->forward);
    kdf->served = NULL;
    kdf->forward = NULL;
}

static bool replay(struct forward *forward, const struct request *request)
{
    OSSL_PARAM params[FIELDS + 1] = {0}, *p = params;
    int mode = mode_of(request->values);

    for (size_t i = 0; i < FIELDS; i++) {
        const struct octets value = request->values[i];

        if (value.data != NULL)
            *p++ =
                (OSSL_PARAM){fields[i].name, fields[i].type, i == MODE ? &mode : (void *)value.data,
                             value.len - (fields[i].type == OSSL_PARAM_UTF8_STRING), 0};
    }
    return forward_set_params(forward, params);
}

/* Gives the context to stock, with the parameters of any call that we served. */
static bool hand_over(struct kdf *kdf)
{
    if (kdf->forward != NULL)
        return true;

    struct forward *forward = forward_new(kdf->provider, &kdf_target);

    if (forward == NULL || !forward_start(forward)
        || (kdf->served != NULL && !replay(forward, kdf->served))) {
        forward_free(forward);
        return false;
    }
    reset(kdf);
    kdf->forward = forward;
    return true;
}

static int derive(void *ctx, unsigned char *out, size_t len, const OSSL_PARAM params[])
{
    struct kdf *kdf = ctx;
    struct octets values[FIELDS] = {0};
    struct schedule_step step = {.out = out, .out_len = len};

    if (kdf->served == NULL && kdf->forward == NULL && out != NULL && read_params(values, params)
        && choose_digest(&step, kdf->provider, values))
        return serve(kdf, values, &step);
    trace(kdf->provider, "derive", NAME, "", FORWARDED);
    return hand_over(kdf) ? STOCK(kdf->forward->stock, kdf_derive,
                                  KDF_DERIVE)(kdf->forward->forwarded, out, len, params)
                          : 0;
}

static void *context_new(void *provctx)
{
    struct kdf *kdf = allocate(provctx, sizeof *kdf);

    if (kdf != NULL)
        kdf->provider = provctx;
    return kdf;
}

static void context_free(void *ctx)
{
    if (ctx != NULL)
        reset(ctx);
    OPENSSL_free(ctx);
}

static void *context_dup(void *ctx)
{
    const struct kdf *kdf = ctx;
    struct kdf *copy = context_new(kdf->provider);

    if (copy == NULL || (kdf->served == NULL && kdf->forward == NULL))
        return copy;
    if (kdf->served != NULL)
        copy->served = request_new(kdf->provider, kdf->served->values);
    else
        copy->forward = forward_dup(kdf->forward);
    if (copy->served != NULL || copy->forward != NULL)
        return copy;
    context_free(copy);
    return NULL;
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    return hand_over(ctx) ? forward_get_params(((struct kdf *)ctx)->forward, params) : 0;
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    return hand_over(ctx) ? forward_set_params(((struct kdf *)ctx)->forward, params) : 0;
}

STOCK_LIST(gettable_params, kdf_target.stock, KDF_GETTABLE_CTX_PARAMS)
STOCK_LIST(settable_params, kdf_target.stock, KDF_SETTABLE_CTX_PARAMS)

/* DUPCTX comes first, so that `functions + 1` leaves it out where stock has none. */
static const OSSL_DISPATCH functions[] = {
    DISPATCH(KDF_DUPCTX, context_dup),
    DISPATCH(KDF_NEWCTX, context_new),
    DISPATCH(KDF_FREECTX, context_free),
    DISPATCH(KDF_RESET, reset),
    DISPATCH(KDF_DERIVE, derive),
    DISPATCH(KDF_GET_CTX_PARAMS, get_params),
    DISPATCH(KDF_GETTABLE_CTX_PARAMS, gettable_params),
    DISPATCH(KDF_SET_CTX_PARAMS, set_params),
    DISPATCH(KDF_SETTABLE_CTX_PARAMS, settable_params),
    DISPATCH_END,
};

static const struct operation operations[] = {
    {OSSL_OP_KDF, functions, .needs = COPIES_KDF_CONTEXTS},
    {OSSL_OP_KDF, functions + 1, .lacks = COPIES_KDF_CONTEXTS},
    {0},
};

const struct algorithm tls13_kdf_algorithm = {NAME, NAME, "fastec key schedule of TLS 1.3",
                                              .operations = {operations}, .is_dropin = true};
