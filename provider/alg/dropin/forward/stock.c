#include "stock.h"

#include <openssl/evp.h>
#include <openssl/provider.h>
#include <string.h>

#include "compat.h"
#include "support/error.h"

#define BIND(operation, OPERATION, member, MEMBER)                                                 \
    out->member =                                                                                  \
        OSSL_FUNC_##operation##_##member(dispatch_find(table, OSSL_FUNC_##OPERATION##_##MEMBER))

static void bind_keymgmt(struct stock_keymgmt *out, const OSSL_DISPATCH *table)
{
    BIND(keymgmt, KEYMGMT, new, NEW);
    BIND(keymgmt, KEYMGMT, free, FREE);
    BIND(keymgmt, KEYMGMT, load, LOAD);
    BIND(keymgmt, KEYMGMT, dup, DUP);
    BIND(keymgmt, KEYMGMT, has, HAS);
    BIND(keymgmt, KEYMGMT, match, MATCH);
    BIND(keymgmt, KEYMGMT, validate, VALIDATE);
    BIND(keymgmt, KEYMGMT, import, IMPORT);
    BIND(keymgmt, KEYMGMT, export, EXPORT);
    BIND(keymgmt, KEYMGMT, get_params, GET_PARAMS);
    BIND(keymgmt, KEYMGMT, gettable_params, GETTABLE_PARAMS);
    BIND(keymgmt, KEYMGMT, set_params, SET_PARAMS);
    BIND(keymgmt, KEYMGMT, settable_params, SETTABLE_PARAMS);
    BIND(keymgmt, KEYMGMT, gen_init, GEN_INIT);
    BIND(keymgmt, KEYMGMT, gen_set_template, GEN_SET_TEMPLATE);
    BIND(keymgmt, KEYMGMT, gen_set_params, GEN_SET_PARAMS);
    BIND(keymgmt, KEYMGMT, gen_settable_params, GEN_SETTABLE_PARAMS);
    BIND(keymgmt, KEYMGMT, gen, GEN);
    BIND(keymgmt, KEYMGMT, gen_cleanup, GEN_CLEANUP);
    out->gen_get_params = FIND_AS(OSSL_FUNC_keymgmt_get_params_fn, table, KEYMGMT_GEN_GET_PARAMS);
    out->gen_gettable_params =
        FIND_AS(OSSL_FUNC_keymgmt_gen_settable_params_fn, table, KEYMGMT_GEN_GETTABLE_PARAMS);
}

static void bind_signature(struct stock_signature *out, const OSSL_DISPATCH *table)
{
    BIND(signature, SIGNATURE, newctx, NEWCTX);
    BIND(signature, SIGNATURE, freectx, FREECTX);
    BIND(signature, SIGNATURE, sign_init, SIGN_INIT);
    BIND(signature, SIGNATURE, sign, SIGN);
    BIND(signature, SIGNATURE, verify_init, VERIFY_INIT);
    BIND(signature, SIGNATURE, verify, VERIFY);
    BIND(signature, SIGNATURE, get_ctx_params, GET_CTX_PARAMS);
}

static void bind_keyexch(struct stock_keyexch *out, const OSSL_DISPATCH *table)
{
    BIND(keyexch, KEYEXCH, newctx, NEWCTX);
    BIND(keyexch, KEYEXCH, freectx, FREECTX);
    BIND(keyexch, KEYEXCH, dupctx, DUPCTX);
    BIND(keyexch, KEYEXCH, init, INIT);
    BIND(keyexch, KEYEXCH, set_peer, SET_PEER);
    BIND(keyexch, KEYEXCH, derive, DERIVE);
    BIND(keyexch, KEYEXCH, get_ctx_params, GET_CTX_PARAMS);
    BIND(keyexch, KEYEXCH, gettable_ctx_params, GETTABLE_CTX_PARAMS);
    BIND(keyexch, KEYEXCH, set_ctx_params, SET_CTX_PARAMS);
    BIND(keyexch, KEYEXCH, settable_ctx_params, SETTABLE_CTX_PARAMS);
}

static const OSSL_DISPATCH *find_codec(const struct stock_codecs *codecs, const char *format)
{
    for (size_t i = 0; i < codecs->count; i++) {
        const char *properties = codecs->list[i]->property_definition;
        const size_t len = strlen(properties), tail = strlen(format);

        if (len >= tail && text_equal(properties + len - tail, format))
            return codecs->list[i]->implementation;
    }
    return NULL;
}

bool stock_find_encoder(struct stock_encoder *out, const struct stock *stock, const char *format)
{
    const OSSL_DISPATCH *table = find_codec(&stock->encoders, format);

    if (table == NULL)
        return false;
    BIND(encoder, ENCODER, newctx, NEWCTX);
    BIND(encoder, ENCODER, freectx, FREECTX);
    BIND(encoder, ENCODER, set_ctx_params, SET_CTX_PARAMS);
    BIND(encoder, ENCODER, does_selection, DOES_SELECTION);
    BIND(encoder, ENCODER, encode, ENCODE);
    return true;
}

bool stock_find_decoder(struct stock_decoder *out, const struct stock *stock, const char *format)
{
    const OSSL_DISPATCH *table = find_codec(&stock->decoders, format);

    if (table == NULL)
        return false;
    BIND(decoder, DECODER, newctx, NEWCTX);
    BIND(decoder, DECODER, freectx, FREECTX);
    BIND(decoder, DECODER, decode, DECODE);
    return true;
}

static bool first_name_is(const OSSL_ALGORITHM *algorithm, const char *name)
{
    const char *names = algorithm->algorithm_names;

    return text_is((struct text){names, strcspn(names, ":")}, name);
}

static void list_codecs(struct stock_codecs *out, const struct stock *stock, int operation)
{
    int no_cache;
    const OSSL_ALGORITHM *list =
        OSSL_PROVIDER_query_operation(stock->provider, operation, &no_cache);

    for (const OSSL_ALGORITHM *a = list; a != NULL && a->algorithm_names != NULL; a++)
        if (first_name_is(a, stock->key_type) && out->count < STOCK_CODECS_MAX)
            out->list[out->count++] = a;
    OSSL_PROVIDER_unquery_operation(stock->provider, operation, list);
}

/* The default provider's tables are static, so they stay valid while it is loaded. */
const OSSL_DISPATCH *stock_table(const struct stock *stock, int operation, const char *name)
{
    static const OSSL_DISPATCH empty[] = {DISPATCH_END};
    int no_cache;
    const OSSL_ALGORITHM *list =
        OSSL_PROVIDER_query_operation(stock->provider, operation, &no_cache);
    const OSSL_DISPATCH *table = empty;

    for (const OSSL_ALGORITHM *a = list; a != NULL && a->algorithm_names != NULL; a++)
        if (first_name_is(a, name))
            table = a->implementation;
    OSSL_PROVIDER_unquery_operation(stock->provider, operation, list);
    return table;
}

static void bind(struct stock *stock)
{
    stock->provider = EVP_KEYMGMT_get0_provider(stock->anchor);
    stock->provctx = OSSL_PROVIDER_get0_provider_ctx(stock->provider);

    const OSSL_DISPATCH *keymgmt = stock_table(stock, OSSL_OP_KEYMGMT, stock->key_type);
    OSSL_FUNC_keymgmt_query_operation_name_fn *name_of = OSSL_FUNC_keymgmt_query_operation_name(
        dispatch_find(keymgmt, OSSL_FUNC_KEYMGMT_QUERY_OPERATION_NAME));
    const char *signature = name_of != NULL ? name_of(OSSL_OP_SIGNATURE) : stock->key_type;
    const char *keyexch = name_of != NULL ? name_of(OSSL_OP_KEYEXCH) : stock->key_type;

    bind_keymgmt(&stock->keymgmt, keymgmt);
    bind_signature(&stock->signature, stock_table(stock, OSSL_OP_SIGNATURE, signature));
    bind_keyexch(&stock->keyexch, stock_table(stock, OSSL_OP_KEYEXCH, keyexch));
    list_codecs(&stock->encoders, stock, OSSL_OP_ENCODER);
    list_codecs(&stock->decoders, stock, OSSL_OP_DECODER);
}

static struct stock *find_known(struct provider *provider, const char *key_type)
{
    struct stock *stock = atomic_load(&provider->stock);

    while (stock != NULL && strcmp(stock->key_type, key_type) != 0)
        stock = stock->next;
    return stock;
}

const struct stock *stock_find(struct provider *provider, const char *key_type)
{
    struct stock *stock = find_known(provider, key_type);

    if (stock != NULL)
        return stock;
    stock = allocate(provider, sizeof *stock);
    if (stock == NULL)
        return NULL;
    stock->key_type = key_type;
    /* A query for FIPS never selects our operations, so none gets here against a program's will.
     * A key that we made before the program turned FIPS on must still be exported and written. */
    stock->anchor = EVP_KEYMGMT_fetch(provider->libctx, key_type, STOCK_PROPERTY ",-fips");
    if (stock->anchor != NULL)
        bind(stock);
    if (stock->keymgmt.new == NULL) {
        EVP_KEYMGMT_free(stock->anchor);
        OPENSSL_free(stock);
        RAISE(provider, ERROR_UNAVAILABLE, "%s keys need the default provider: activate it too",
              key_type);
        return NULL;
    }

    /* Racing threads each add an entry. The entries are equal, so any of them serves. */
    stock->next = atomic_load(&provider->stock);
    while (!atomic_compare_exchange_weak(&provider->stock, &stock->next, stock))
        continue;
    return stock;
}

const struct stock *stock_find_quietly(struct provider *provider, const char *key_type)
{
    const struct stock *stock = find_known(provider, key_type);

    if (stock != NULL)
        return stock;
    errors_hold(provider);
    stock = stock_find(provider, key_type);
    errors_drop(provider);
    return stock;
}

void stock_release(struct provider *provider)
{
    for (struct stock *stock = atomic_load(&provider->stock), *next; stock != NULL; stock = next) {
        next = stock->next;
        if (methods_outlive_their_context())
            EVP_KEYMGMT_free(stock->anchor);
        OPENSSL_free(stock);
    }
}
