/* Fills a secure heap with private keys, each of which has been used.
 *
 * usage: host_capacity KIND
 *
 * Prints how many fit: ours from parameters, ours from a file, and the default provider's from a
 * file. */
#include <openssl/err.h>

#include "operations.h"

enum { HEAP_SIZE = 1 << 14, SMALLEST_BLOCK = 16, KEYS_MAX = HEAP_SIZE / SMALLEST_BLOCK };

/* Frees the library context. Without a file, the keys are imported. */
static size_t fill(OSSL_LIB_CTX *libctx, const struct material *material, const struct bytes *file)
{
    static EVP_PKEY *keys[KEYS_MAX];
    struct bytes result;
    size_t count = 0;

    for (bool used = true; used && count < KEYS_MAX; count++) {
        EVP_PKEY *key = file != NULL ? op_decode(libctx, file) : key_import(libctx, material);

        keys[count] = key;
        used = key != NULL
               && (kind_signs(material->kind) ? op_sign(&result, libctx, key, "", 0, HEDGED)
                                                    && op_verify(&result, libctx, key, "", 0)
                                              : op_derive(&result, libctx, key, key));
    }
    for (size_t i = 0; i < count; i++)
        EVP_PKEY_free(keys[i]);
    OSSL_LIB_CTX_free(libctx);
    ERR_clear_error();
    return count - 1;
}

int main(int argc, char **argv)
{
    static struct material material;
    static struct bytes file;

    REQUIRE(argc == 2 && CRYPTO_secure_malloc_init(HEAP_SIZE, SMALLEST_BLOCK) != 0);
    material_make(&material, kind_named(argv[1]), 1);

    EVP_PKEY *key = key_import(NULL, &material);

    REQUIRE(op_encode(&file, key, EVP_PKEY_KEYPAIR, "DER", NULL));
    EVP_PKEY_free(key);
    printf("%zu ", fill(host_open(ALL_NATIVE), &material, NULL));
    printf("%zu ", fill(host_open(ALL_NATIVE), &material, &file));
    printf("%zu\n", fill(host_open_stock(), &material, &file));
    return 0;
}
