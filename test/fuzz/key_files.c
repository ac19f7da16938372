/* Key files. Loading the module changes nothing about those that stock OpenSSL reads, and adds
 * only our own. */
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

enum { FORMS = 4 };

static struct bytes valid[KIND_COUNT][FORMS];

/* Setting the decoders up takes far longer than running them. */
static struct reader {
    OSSL_DECODER_CTX *ctx;
    EVP_PKEY *key;
} our_reader, stock_reader;

static void prepare_reader(struct reader *reader, OSSL_LIB_CTX *libctx)
{
    reader->ctx = OSSL_DECODER_CTX_new_for_pkey(&reader->key, NULL, NULL, NULL, 0, libctx, NULL);
    REQUIRE(reader->ctx != NULL);
}

void fuzz_prepare(void)
{
    prepare_reader(&our_reader, ours.libctx);
    prepare_reader(&stock_reader, stock.libctx);
    for (size_t i = 0; i < KIND_COUNT; i++)
        for (size_t form = 0; form < FORMS; form++)
            REQUIRE(op_encode(&valid[i][form], ours.keys[i],
                              form & 1 ? EVP_PKEY_PUBLIC_KEY : EVP_PKEY_KEYPAIR,
                              form & 2 ? "PEM" : "DER", NULL));
}

static EVP_PKEY *read_key(struct reader *reader, const struct bytes *file)
{
    uint8_t *copy = fuzz_copy(file);

    reader->key = NULL;
    OSSL_DECODER_from_data(reader->ctx, &(const uint8_t *){copy}, &(size_t){file->len});
    free(copy);
    return reader->key;
}

/* A key of ours is in its file byte for byte, and survives being written and read again. */
static void check_raw(EVP_PKEY *key, const struct bytes *file)
{
    struct bytes half, written;
    const bool private = op_get(&half, key, OSSL_PKEY_PARAM_PRIV_KEY);

    REQUIRE(host_is_ours(key) && kind_is_raw(kind_named(EVP_PKEY_get0_type_name(key))));
    REQUIRE(private || op_get(&half, key, OSSL_PKEY_PARAM_PUB_KEY));
    REQUIRE(memmem(file->data, file->len, half.data, half.len) != NULL
            || memmem(file->data, file->len, "-----BEGIN", 10) != NULL);
    REQUIRE(
        op_encode(&written, key, private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY, "DER", NULL));

    EVP_PKEY *again = read_key(&our_reader, &written);

    REQUIRE(again != NULL && EVP_PKEY_eq(key, again) == 1);
    EVP_PKEY_free(again);
}

/* An exchange is what brings an EC key from a file into the module. */
static void check_ec(EVP_PKEY *key, EVP_PKEY *twin)
{
    struct bytes got, wanted;
    char group[64];

    if (!EVP_PKEY_get_group_name(twin, group, sizeof group, NULL))
        return;

    const bool derived = op_derive(&got, ours.libctx, key, key);

    REQUIRE(derived == op_derive(&wanted, stock.libctx, twin, twin));
    REQUIRE(!derived || bytes_equal(&got, &wanted));
}

static void check_halves(const EVP_PKEY *key, const EVP_PKEY *twin)
{
    static const char *const names[] = {OSSL_PKEY_PARAM_PUB_KEY, OSSL_PKEY_PARAM_PRIV_KEY};
    struct bytes got, wanted;

    for (size_t i = 0; i < COUNT(names); i++) {
        const bool present = op_get(&got, key, names[i]);

        REQUIRE(present == op_get(&wanted, twin, names[i]));
        REQUIRE(!present || bytes_equal(&got, &wanted));
    }
}

void fuzz_one(struct input input)
{
    const struct kind *kind = input_kind(&input);
    const struct bytes *start = &valid[kind - kinds][input_byte(&input) % FORMS];
    struct bytes file;

    input_value(&file, input, start->data, start->len);

    EVP_PKEY *key = read_key(&our_reader, &file), *twin = read_key(&stock_reader, &file);

    if (twin != NULL) {
        REQUIRE(key != NULL && EVP_PKEY_is_a(key, EVP_PKEY_get0_type_name(twin)));
        REQUIRE(EVP_PKEY_get_bits(key) == EVP_PKEY_get_bits(twin));
        if (EVP_PKEY_is_a(twin, "EC"))
            check_ec(key, twin);
        if (EVP_PKEY_is_a(twin, "X25519") || EVP_PKEY_is_a(twin, "ED25519"))
            check_halves(key, twin);
    } else if (key != NULL) {
        check_raw(key, &file);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(twin);
}
