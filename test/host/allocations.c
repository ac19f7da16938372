/* Fails each allocation in turn, and prints how many there were.
 *
 * usage: host_allocations KIND own | beneath | tables
 *
 * `own` is those of the module's code, from its loading on. `beneath` is also those that libcrypto
 * makes for it, in a library context whose caches are warm. `tables` is `own` in a module that
 * builds tables at once. The X25519 kind includes the hybrid groups and the key schedule. */
#include <openssl/err.h>
#include <openssl/provider.h>
#include <string.h>

#include "heap.h"
#include "workout.h"

static struct subject subject;
static bool beneath, tables;
static unsigned countdown; /* to the allocation that fails; 0 once it has */

static bool refuse(const char *file)
{
    if (countdown == 0 || !(heap_is_ours(file) || (beneath && heap_module_is_calling())))
        return false;
    return --countdown == 0;
}

/* Whether the allocation with this number came. */
static bool fail_own(unsigned number)
{
    OSSL_LIB_CTX *libctx = host_open_stock();

    host_configure(libctx, tables ? ALL_NATIVE TABLES_AT_ONCE "verify_cache_mb = 8" : ALL_NATIVE);
    countdown = number;

    OSSL_PROVIDER *stock = OSSL_PROVIDER_load(libctx, "default");
    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(libctx, "fastec");
    const bool ok =
        ours != NULL && workout_all(libctx, &subject)
        && (subject.material.kind->family != FAMILY_X25519 || workout_handshake(libctx));
    const bool came = countdown == 0;

    countdown = 0;
    REQUIRE(ok || (came && ERR_peek_error() != 0));
    ERR_clear_error();
    if (ours != NULL)
        OSSL_PROVIDER_unload(ours);
    OSSL_PROVIDER_unload(stock);
    OSSL_LIB_CTX_free(libctx);
    return came;
}

static bool fail_beneath(OSSL_LIB_CTX *libctx, unsigned number)
{
    countdown = number;

    EVP_PKEY *key = key_import(libctx, &subject.material);
    struct bytes file;
    const bool raw = kind_is_raw(subject.material.kind);
    const bool ok = key != NULL && workout_use(libctx, &subject, key)
                    && (!raw || op_encode(&file, key, EVP_PKEY_KEYPAIR, "DER", NULL));
    const bool came = countdown == 0;

    countdown = 0;
    REQUIRE(ok ? !raw || bytes_equal(&file, &subject.file) : came);
    ERR_clear_error();
    EVP_PKEY_free(key);
    return came;
}

int main(int argc, char **argv)
{
    unsigned count = 0;

    REQUIRE(argc == 3);
    heap_watch((struct heap_hooks){.refuse = refuse});
    beneath = strcmp(argv[2], "beneath") == 0;
    tables = strcmp(argv[2], "tables") == 0;
    subject_make(&subject, kind_named(argv[1]));
    subject.may_fall_back = true;

    OSSL_LIB_CTX *warm = host_open(ALL_NATIVE);

    REQUIRE(workout_all(warm, &subject));
    while (beneath ? fail_beneath(warm, count + 1) : fail_own(count + 1))
        count++;
    REQUIRE(workout_all(warm, &subject));
    OSSL_LIB_CTX_free(warm);
    printf("%u\n", count);
    return 0;
}
