#include "copies.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include "error.h"

/* The thread-local value is a number, not a pointer, so it needs no destructor. It is the sum of
 * the fingerprints of the keys just freed, since one call may copy two keys. Its low bits are: */
enum {
    JUST_IMPORTED = 1, /* set from an import until the thread's next call on a key or context */
    EXTRAS = 14,       /* the sum of the keys' extras */
};

static uint64_t pending(struct provider *provider)
{
    return (uintptr_t)CRYPTO_THREAD_get_local(&provider->freed_copies);
}

static void set_pending(struct provider *provider, uint64_t sum)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    CRYPTO_THREAD_set_local(&provider->freed_copies, (void *)(uintptr_t)sum);
}

bool copies_start(struct provider *provider)
{
    provider->has_freed_copies = CRYPTO_THREAD_init_local(&provider->freed_copies, NULL);
    return provider->has_freed_copies
           || RAISE(provider, ERROR_LIBCRYPTO, "no thread-local storage is left");
}

void copies_release(struct provider *provider)
{
    if (provider->has_freed_copies)
        CRYPTO_THREAD_cleanup_local(&provider->freed_copies);
}

/* An attacker may choose the new public key, so this needs a cryptographic hash. */
uint64_t copy_fingerprint(struct provider *provider, const void *public_key, size_t len,
                          unsigned extras)
{
    uint64_t digest[EVP_MAX_MD_SIZE / sizeof(uint64_t)];

    errors_hold(provider);

    const EVP_MD *md = digest_common(provider, DIGEST_SHA256);
    const bool ok =
        md != NULL && EVP_Digest(public_key, len, (unsigned char *)digest, NULL, md, NULL);

    errors_drop(provider);
    return ok ? (digest[0] & ~(uint64_t)(EXTRAS | JUST_IMPORTED)) | extras : 0;
}

void copy_imported(struct provider *provider, struct copy_mark *mark, fingerprint_fn *fingerprint,
                   const void *key)
{
    *mark = (struct copy_mark){COPY_UNTOUCHED, provider, fingerprint, key};
    set_pending(provider, pending(provider) | JUST_IMPORTED);
}

/* Clears JUST_IMPORTED, and returns whether it was set. */
static bool end_import(struct provider *provider)
{
    const uint64_t value = pending(provider);

    if (value & JUST_IMPORTED)
        set_pending(provider, value - JUST_IMPORTED);
    return value & JUST_IMPORTED;
}

void *allocate_context(struct provider *provider, size_t size)
{
    end_import(provider);
    return allocate(provider, size);
}

/* libcrypto asks for "bits" as soon as an EVP_PKEY owns a key, but never of a cached copy. */
void copy_asked(struct copy_mark *mark, const OSSL_PARAM params[])
{
    if (mark->state != COPY_UNTOUCHED)
        return;
    end_import(mark->provider);
    mark->state =
        !params_empty(params) && param_is(params, OSSL_PKEY_PARAM_BITS) ? NOT_A_COPY : COPY_IN_USE;
}

void copy_touched(const struct copy_mark *mark)
{
    copy_asked((struct copy_mark *)mark, NULL);
}

void copy_freed(const struct copy_mark *mark)
{
    enum { MATCHES_NOTHING = 16 };
    struct provider *provider = mark->provider;

    if (mark->state != COPY_UNTOUCHED || !end_import(provider) || mark->fingerprint == NULL)
        return;

    const uint64_t fingerprint = mark->fingerprint(mark->key);

    set_pending(provider, pending(provider) + (fingerprint != 0 ? fingerprint : MATCHES_NOTHING));
}

static bool is_copy(const struct copy_mark *mark)
{
    if (mark != NULL)
        copy_touched(mark);
    return mark != NULL && mark->state != NOT_A_COPY && mark->fingerprint != NULL;
}

static bool are_current(struct provider *provider, const struct copy_mark *first,
                        const struct copy_mark *second, uint64_t ignored)
{
    const bool copies[] = {is_copy(first), is_copy(second)};
    const uint64_t fresh = pending(provider) & ~(uint64_t)JUST_IMPORTED;

    if (fresh == 0)
        return true;
    set_pending(provider, 0);
    if (!copies[0] && !copies[1])
        return true;

    const uint64_t a = copies[0] ? first->fingerprint(first->key) : 0;
    const uint64_t b = copies[1] ? second->fingerprint(second->key) : 0;

    return !((fresh ^ a) & ~ignored) || !((fresh ^ b) & ~ignored)
           || !((fresh ^ (a + b)) & ~ignored);
}

bool copies_check(struct provider *provider, const struct copy_mark *first,
                  const struct copy_mark *second)
{
    return are_current(provider, first, second, 0) || RAISE(provider, ERROR_KEY, STALE_COPY);
}

bool copies_can_compare(struct provider *provider, const struct copy_mark *first,
                        const struct copy_mark *second, int selection)
{
    return are_current(provider, first, second, EXTRAS)
           || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) || RAISE(provider, ERROR_KEY, STALE_COPY);
}
