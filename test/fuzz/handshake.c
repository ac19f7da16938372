/* The hybrid groups' shares, ciphertexts and private keys, and the parameters of the key schedule.
 */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/kdf.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

#define STANDARD "X25519MLKEM768"

enum { VECTOR_LEN = 1152, Q = 3329 };

static EVP_PKEY *keys[HYBRID_COUNT];
static struct bytes shares[HYBRID_COUNT], private_key, ciphertext;

void fuzz_prepare(void)
{
    struct bytes secret;

    for (size_t i = 0; i < HYBRID_COUNT; i++) {
        keys[i] = key_generate_named(ours.libctx, hybrids[i]);
        REQUIRE(op_get(&shares[i], keys[i], OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY));
        if (strcmp(hybrids[i], STANDARD) == 0)
            REQUIRE(op_get(&private_key, keys[i], OSSL_PKEY_PARAM_PRIV_KEY)
                    && op_encapsulate(&ciphertext, &secret, ours.libctx, keys[i]));
    }
}

static EVP_PKEY *import(const struct side *side, const char *group, const char *half,
                        const struct bytes *value)
{
    uint8_t *copy = fuzz_copy(value);
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string(half, copy, value->len), OSSL_PARAM_END};
    EVP_PKEY *key = key_from_params(side->libctx, group, EVP_PKEY_KEYPAIR, params);

    free(copy);
    return key;
}

static bool is_reduced(const uint8_t *vector)
{
    for (const uint8_t *at = vector; at < vector + VECTOR_LEN; at += 3)
        if ((at[0] | (at[1] & 15) << 8) >= Q || (at[1] >> 4 | at[2] << 4) >= Q)
            return false;
    return true;
}

/* Only the key's own share can lead to the key's secret. */
static void try_share(struct input input)
{
    const size_t i = input_byte(&input) % HYBRID_COUNT;
    struct bytes share, reply, sent, received;

    input_value(&share, input, shares[i].data, shares[i].len);

    EVP_PKEY *peer = import(&ours, hybrids[i], OSSL_PKEY_PARAM_PUB_KEY, &share);
    const bool is_valid = share.len == shares[i].len && is_reduced(share.data);

    REQUIRE(peer == NULL ? !is_valid || strcmp(hybrids[i], STANDARD) != 0 : is_valid);
    if (peer != NULL && op_encapsulate(&reply, &sent, ours.libctx, peer))
        REQUIRE(op_decapsulate(&received, ours.libctx, keys[i], &reply)
                && (memcmp(sent.data, received.data, 32) == 0)
                       == (memcmp(share.data, shares[i].data, VECTOR_LEN + 32) == 0));
    EVP_PKEY_free(peer);
}

static bool open_with(struct bytes *secret, const struct side *side, const struct bytes inputs[2])
{
    EVP_PKEY *key = import(side, STANDARD, OSSL_PKEY_PARAM_PRIV_KEY, &inputs[0]);
    const bool ok = key != NULL && op_decapsulate(secret, side->libctx, key, &inputs[1]);

    EVP_PKEY_free(key);
    return ok;
}

/* The portable back end judges, since the default provider may lack the group. */
static void try_decapsulation(struct input input)
{
    struct bytes inputs[2] = {private_key, ciphertext}, got, wanted;
    const bool spoils_key = input_byte(&input) % 4 == 0;
    const struct bytes *valid = spoils_key ? &private_key : &ciphertext;

    input_value(&inputs[!spoils_key], input, valid->data, valid->len);

    const bool opened = open_with(&got, &ours, inputs);

    REQUIRE(opened == open_with(&wanted, fuzz_judge(kind_named("GLS254")), inputs));
    REQUIRE(!opened || bytes_equal(&got, &wanted));
}

static bool derive(struct bytes *out, const struct side *side, const OSSL_PARAM params[])
{
    EVP_KDF *kdf = EVP_KDF_fetch(side->libctx, OSSL_KDF_NAME_TLS1_3_KDF, NULL);
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    const bool ok = EVP_KDF_derive(ctx, out->data, out->len, params) > 0;

    EVP_KDF_CTX_free(ctx);
    EVP_KDF_free(kdf);
    return ok;
}

/* Each length is mostly that of a hash. */
static size_t take_length(struct input *input, size_t usual)
{
    const uint8_t choice = input_byte(input);

    return choice % 4 != 3 ? usual : input_byte(input) + (size_t)choice / 4;
}

static void try_schedule(struct input input)
{
    static const char *const names[] = {"key", "salt", "prefix", "label", "data"};
    const uint8_t choices = input_byte(&input);
    const size_t hash_len = choices & 1 ? 48 : 32;
    int mode = 1 + (choices >> 1 & 1);
    OSSL_PARAM params[COUNT(names) + 3] = {
        OSSL_PARAM_int("mode", &mode),
        OSSL_PARAM_utf8_string("digest", (char *)(choices & 1 ? "SHA384" : "SHA256"), 6)};
    struct bytes got = {.len = take_length(&input, hash_len)}, wanted = got, value = private_key;
    size_t count = 2;

    for (size_t i = 0; i < COUNT(names); i++) {
        if (choices >> (2 + i) & 1)
            continue;
        value.len = take_length(&input, hash_len);
        value.data[0] = input_byte(&input);
        params[count++] = OSSL_PARAM_construct_octet_string(names[i], fuzz_copy(&value), value.len);
    }

    const bool derived = derive(&got, &ours, params);

    REQUIRE(derived == derive(&wanted, &stock, params) && (!derived || bytes_equal(&got, &wanted)));
    while (count > 2)
        free(params[--count].data);
}

void fuzz_one(struct input input)
{
    static void (*const parts[])(struct input input) = {try_share, try_decapsulation, try_schedule};
    const size_t part = input_byte(&input) % COUNT(parts);

    parts[part](input);
    ERR_clear_error();
}
