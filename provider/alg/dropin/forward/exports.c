#include "exports.h"

#include <openssl/evp.h>
#include <openssl/params.h>

#include "support/error.h"

#define PROBE_PARAM "fastec-export-probe"

enum { PROBE = 1 }; /* marks the probe in exported_as; never a valid fingerprint */

bool probe_import(struct dropin_key *key, const OSSL_PARAM params[])
{
    if (params_empty(params) || !param_is(params, PROBE_PARAM))
        return false;
    key->exported_as = PROBE;
    return true;
}

bool probe_export(const struct dropin_key *key, OSSL_CALLBACK *callback)
{
    if (key->exported_as != PROBE)
        return false;
    key->provider->copying_callback = callback;
    return true;
}

/* Comparing a key of ours with one of stock's makes libcrypto export ours. */
static void run_probe(struct provider *provider, const char *key_type)
{
    OSSL_PARAM params[] = {OSSL_PARAM_int(PROBE_PARAM, &(int){1}), OSSL_PARAM_END};
    EVP_PKEY_CTX *ctx =
        EVP_PKEY_CTX_new_from_name(provider->libctx, key_type, NAME_PROPERTY ",-fips");
    EVP_KEYMGMT *stock = EVP_KEYMGMT_fetch(provider->libctx, key_type, STOCK_PROPERTY ",-fips");
    EVP_PKEY *ours = NULL, *theirs = EVP_PKEY_new();

    if (ctx != NULL && stock != NULL && theirs != NULL && EVP_PKEY_fromdata_init(ctx) > 0
        && EVP_PKEY_fromdata(ctx, &ours, EVP_PKEY_KEY_PARAMETERS, params) > 0
        && EVP_PKEY_set_type_by_keymgmt(theirs, stock))
        (void)EVP_PKEY_parameters_eq(ours, theirs);
    EVP_PKEY_free(ours);
    EVP_PKEY_free(theirs);
    EVP_KEYMGMT_free(stock);
    EVP_PKEY_CTX_free(ctx);
}

bool export_goes_to_provider(const struct dropin_key *key, OSSL_CALLBACK *callback)
{
    struct provider *provider = key->provider;

    if (provider->copying_callback == NULL && !provider->owns_libctx) {
        errors_hold(provider);
        run_probe(provider, key->type->keymgmt.name);
        errors_drop(provider);
    }
    return provider->copying_callback == NULL || provider->copying_callback == callback;
}

bool export_is_current(struct dropin_key *key, int selection, uint64_t fingerprint)
{
    uint64_t first = 0;

    if (fingerprint != 0
        && (atomic_compare_exchange_strong(&key->exported_as, &first, fingerprint)
            || first == fingerprint)) {
        if (export_is_to_operate(selection) && key->provider->copying_callback != NULL)
            key->copied_to_operate = true;
        return true;
    }
    /* A comparison still succeeds, by copying the other key, so it must leave no error. Without the
     * callback, we cannot tell it from a program's own export. */
    return (export_is_to_operate(selection) || key->provider->copying_callback == NULL)
           && RAISE(key->provider, ERROR_KEY, STALE_COPY);
}
