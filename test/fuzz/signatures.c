/* Signatures from a peer, and digests of any length. */
#include <openssl/core_names.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static const char message[] = "message";
static struct bytes valid[KIND_COUNT], valid_digest;

void fuzz_prepare(void)
{
    REQUIRE(EVP_Q_digest(stock.libctx, "SHA256", NULL, message, sizeof message, valid_digest.data,
                         &valid_digest.len));
    for (size_t i = 0; i < KIND_COUNT; i++)
        REQUIRE(!kind_signs(&kinds[i])
                || op_sign(&valid[i], ours.libctx, ours.keys[i], message, sizeof message,
                           DETERMINISTIC));
}

static EVP_PKEY_CTX *begin(const struct side *side, const struct kind *kind,
                           int (*init)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(side->libctx, side_key(side, kind), NULL);

    REQUIRE(ctx != NULL && init(ctx) > 0);
    return ctx;
}

/* Schnorr takes the message, the others its digest. */
static int verify(const struct side *side, const struct kind *kind, const struct bytes *signature,
                  const struct bytes *data)
{
    EVP_PKEY_CTX *ctx = begin(side, kind, EVP_PKEY_verify_init);
    uint8_t *signature_copy = fuzz_copy(signature), *data_copy = fuzz_copy(data);
    int verdict = EVP_PKEY_verify(ctx, signature_copy, signature->len, data_copy, data->len);

    free(signature_copy);
    free(data_copy);
    EVP_PKEY_CTX_free(ctx);
    return verdict;
}

static void sign(struct bytes *signature, const struct kind *kind, const struct bytes *data)
{
    EVP_PKEY_CTX *ctx = begin(&ours, kind, EVP_PKEY_sign_init);
    uint8_t *copy = fuzz_copy(data);

    signature->len = sizeof signature->data;
    REQUIRE(EVP_PKEY_sign(ctx, signature->data, &signature->len, copy, data->len) > 0);
    free(copy);
    EVP_PKEY_CTX_free(ctx);
}

/* The sender chooses the key as well. Signatures are deterministic, so ours must be stock's. */
static void try_ed25519(const struct kind *kind, struct input for_key, struct input input)
{
    struct bytes public_key, got, wanted;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, public_key.data, 32), OSSL_PARAM_END};

    REQUIRE(op_sign(&got, ours.libctx, side_key(&ours, kind), input.data, input.len, HEDGED)
            && op_sign(&wanted, stock.libctx, side_key(&stock, kind), input.data, input.len, HEDGED)
            && bytes_equal(&got, &wanted)
            && op_get(&got, side_key(&stock, kind), OSSL_PKEY_PARAM_PUB_KEY));
    public_key = got;
    input_value(&public_key, for_key, got.data, got.len);
    input_value(&got, input, valid[kind - kinds].data, valid[kind - kinds].len);

    EVP_PKEY *key = key_from_params(ours.libctx, kind->name, EVP_PKEY_PUBLIC_KEY, params);
    EVP_PKEY *twin = key_from_params(stock.libctx, kind->name, EVP_PKEY_PUBLIC_KEY, params);

    REQUIRE(host_is_ours(key) && twin != NULL
            && op_verify(&got, ours.libctx, key, message, sizeof message)
                   == op_verify(&got, stock.libctx, twin, message, sizeof message));
    EVP_PKEY_free(key);
    EVP_PKEY_free(twin);
}

void fuzz_one(struct input input)
{
    const struct kind *kind = input_kind(&input);
    const struct bytes *start = &valid[kind - kinds];
    const bool schnorr = kind->family == FAMILY_SCHNORR, signing = input_byte(&input) % 8 == 1;
    struct input for_data = input_take(&input, input_byte(&input));
    struct bytes data, signature;

    if (kind->family == FAMILY_ED25519)
        try_ed25519(kind, for_data, input);
    if (!kind_signs(kind) || kind->family == FAMILY_ED25519)
        return;
    if (schnorr)
        input_value(&data, for_data, message, sizeof message);
    else
        input_value(&data, for_data, valid_digest.data, valid_digest.len);
    if (signing)
        sign(&signature, kind, &data);
    else
        input_value(&signature, input, start->data, start->len);

    const int verdict = verify(&ours, kind, &signature, &data);

    REQUIRE(verdict == verify(fuzz_judge(kind), kind, &signature, &data));
    if (signing)
        REQUIRE(verdict == 1);
    else if (schnorr)
        REQUIRE((verdict == 1)
                == (bytes_equal(&signature, start) && data.len == sizeof message
                    && memcmp(data.data, message, sizeof message) == 0));
}
