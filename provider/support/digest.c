#include "digest.h"

#include <openssl/evp.h>

#include "error.h"
#include "query.h"

static const char *const names[DIGEST_COUNT][4] = {
    [DIGEST_SHA256] = {"SHA256", "SHA2-256", "SHA-256", "2.16.840.1.101.3.4.2.1"},
    [DIGEST_SHA384] = {"SHA384", "SHA2-384", "SHA-384", "2.16.840.1.101.3.4.2.2"},
    [DIGEST_SHA512] = {"SHA512", "SHA2-512", "SHA-512", "2.16.840.1.101.3.4.2.3"},
};

enum digest_id digest_identify(struct text name)
{
    for (enum digest_id id = 0; id < DIGEST_COUNT; id++)
        for (size_t i = 0; i < COUNT(names[id]); i++)
            if (text_is(name, names[id][i]))
                return id;
    return DIGEST_COUNT;
}

static EVP_MD *fetch(struct provider *provider, const char *name, const char *query)
{
    EVP_MD *md = EVP_MD_fetch(provider->libctx, name, query);

    if (md == NULL)
        RAISE(provider, ERROR_UNAVAILABLE, "no active provider has the digest %s", name);
    return md;
}

static EVP_MD *fetch_once(struct provider *provider, enum digest_id id)
{
    EVP_MD *md = atomic_load(&provider->digests[id]), *first = NULL;

    if (md != NULL)
        return md;
    md = fetch(provider, names[id][0], NULL);
    if (md == NULL || atomic_compare_exchange_strong(&provider->digests[id], &first, md))
        return md;
    EVP_MD_free(md);
    return first;
}

const EVP_MD *digest_common(struct provider *provider, enum digest_id id)
{
    return fetch_once(provider, id);
}

EVP_MD *digest_fetch(struct provider *provider, const char *name, const char *query)
{
    enum digest_id id = digest_identify(text_of(name));
    char *others = query != NULL ? query_without_us(provider, query) : NULL;
    EVP_MD *md;

    if (query != NULL && others == NULL)
        return NULL;
    if (id == DIGEST_COUNT || (others != NULL && *others != '\0')) {
        md = fetch(provider, name, others);
    } else {
        md = fetch_once(provider, id);
        if (md != NULL && !EVP_MD_up_ref(md))
            md = NULL;
    }
    OPENSSL_free(others);
    return md;
}

bool digest_start(struct provider *provider, EVP_MD_CTX **hash, const EVP_MD *md)
{
    if (md == NULL)
        return false;
    if (*hash == NULL)
        *hash = EVP_MD_CTX_new();
    return (*hash != NULL && EVP_DigestInit_ex2(*hash, md, NULL))
           || RAISE(provider, ERROR_LIBCRYPTO, "cannot start a hash");
}

bool digest_copy(struct provider *provider, EVP_MD_CTX **out, const EVP_MD_CTX *hash)
{
    *out = NULL;
    if (hash == NULL)
        return true;
    *out = EVP_MD_CTX_new();
    if (*out != NULL && EVP_MD_CTX_copy_ex(*out, hash))
        return true;
    EVP_MD_CTX_free(*out);
    *out = NULL;
    return RAISE(provider, ERROR_LIBCRYPTO, "cannot copy a hash");
}

void digest_release(struct provider *provider)
{
    for (enum digest_id id = 0; id < DIGEST_COUNT; id++)
        if (compat_must_free_methods())
            EVP_MD_free(atomic_load(&provider->digests[id]));
}
