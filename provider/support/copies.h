/* Detects libcrypto's stale copies of other providers' keys.
 *
 * To use a key with us that another provider holds, libcrypto imports a copy and caches it. After
 * the key has changed, each use goes: import a fresh copy, find the old one in the cache, free the
 * fresh one untouched, and hand us the old. So a key that is freed right after its import leaves
 * its fingerprint with the thread, and the next use of a copy must match that.
 *
 * We refuse the use rather than take the fresh copy: libcrypto also frees one untouched when it
 * runs out of memory, and the next use may then be of an unrelated key. */
#ifndef PROVIDER_SUPPORT_COPIES_H
#define PROVIDER_SUPPORT_COPIES_H

#include <stdint.h>

#include "provider.h"

#define STALE_COPY                                                                                 \
    "a key cannot change once a provider other than its own has used it, since libcrypto would "   \
    "go on using the old value there. Change a copy from EVP_PKEY_dup instead"

/* A hash of everything in the key that can change. 0 means failure. */
typedef uint64_t fingerprint_fn(const void *key);

/* Part of each key. It starts as zeros. */
struct copy_mark {
    _Atomic enum { NOT_A_COPY, COPY_UNTOUCHED, COPY_IN_USE } state;
    struct provider *provider;
    fingerprint_fn *fingerprint; /* NULL for a type whose keys cannot change */
    const void *key;
};

bool copies_start(struct provider *provider);
void copies_release(struct provider *provider);

/* What a copy that was made only for a comparison may lack. */
enum { COPY_HAS_PRIVATE = 2, COPY_USES_COFACTOR = 4 };

/* For a fingerprint_fn. `extras` is a set of the flags above. */
uint64_t copy_fingerprint(struct provider *provider, const void *public_key, size_t len,
                          unsigned extras);

/* A key manager calls these, respectively: on an import into a new key, on get_params, on any other
 * call that a copy gets except those below, and on freeing the key. */
void copy_imported(struct provider *provider, struct copy_mark *mark, fingerprint_fn *fingerprint,
                   const void *key);
void copy_asked(struct copy_mark *mark, const OSSL_PARAM params[]);
void copy_touched(const struct copy_mark *mark);
void copy_freed(const struct copy_mark *mark);

/* allocate() for an operation's context. If libcrypto gets this far, it has cached its last import,
 * even if the operation then fails before it touches the key. */
void *allocate_context(struct provider *provider, size_t size);

/* For the start of an operation on one key or two. Raises an error if a key is
 * a stale copy. Either mark may be NULL. */
bool copies_check(struct provider *provider, const struct copy_mark *first,
                  const struct copy_mark *second);

/* The same for a key manager's `match`, where a stale copy still has the right domain. */
bool copies_can_compare(struct provider *provider, const struct copy_mark *first,
                        const struct copy_mark *second, int selection);

/* What `match` returns if that fails: neither "equal" nor "different". */
enum { CANNOT_COMPARE = -2 };

#endif
