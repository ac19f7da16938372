/* Public keys from a peer: imported, and set as a TLS key share is. */
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static struct bytes valid[KIND_COUNT][3];

void fuzz_prepare(void)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        struct bytes *plain = &valid[i][0], *compressed = &valid[i][1], *hybrid = &valid[i][2];

        if (kinds[i].family == FAMILY_DSA)
            continue;
        REQUIRE(op_get(plain, ours.keys[i], OSSL_PKEY_PARAM_PUB_KEY));
        *compressed = *hybrid = *plain;
        if (kinds[i].family != FAMILY_EC)
            continue;
        compressed->len = 1 + kinds[i].private_len;
        compressed->data[0] = POINT_CONVERSION_COMPRESSED | (plain->data[plain->len - 1] & 1);
        hybrid->data[0] = compressed->data[0] | POINT_CONVERSION_UNCOMPRESSED;
    }
}

/* Whether this is 04, x and y of `len` bytes each, with y^2 = x^3 + b modulo 2^bits - c. */
static bool on_eac_curve(const struct bytes *point, int bits, unsigned c, unsigned b)
{
    const int len = (bits + 7) / 8;

    if (point->len != 1 + 2 * (size_t)len || point->data[0] != POINT_CONVERSION_UNCOMPRESSED)
        return false;

    BN_CTX *scratch = BN_CTX_new();

    BN_CTX_start(scratch);

    BIGNUM *p = BN_CTX_get(scratch), *t = BN_CTX_get(scratch);
    BIGNUM *x = BN_bin2bn(point->data + 1, len, BN_CTX_get(scratch));
    BIGNUM *y = BN_bin2bn(point->data + 1 + len, len, BN_CTX_get(scratch));
    bool ok = BN_set_bit(p, bits) && BN_sub_word(p, c) && BN_cmp(x, p) < 0 && BN_cmp(y, p) < 0
              && BN_sqr(t, x, scratch) && BN_mul(t, t, x, scratch) && BN_add_word(t, b)
              && BN_sqr(y, y, scratch) && BN_mod_sub(t, t, y, p, scratch) && BN_is_zero(t);

    BN_CTX_end(scratch);
    BN_CTX_free(scratch);
    return ok;
}

static EVP_PKEY *receive(const struct side *side, const struct kind *kind, uint8_t *point,
                         size_t len, bool as_share)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point, len),
        kind->family == FAMILY_EC
            ? OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)kind->name, 0)
            : OSSL_PARAM_construct_end(),
        OSSL_PARAM_END,
    };

    if (!as_share)
        return key_from_params(side->libctx, kind_algorithm(kind), EVP_PKEY_PUBLIC_KEY, params);

    EVP_PKEY *key = EVP_PKEY_new();

    REQUIRE(EVP_PKEY_copy_parameters(key, side_key(side, kind)));
    if (EVP_PKEY_set1_encoded_public_key(key, point, len) > 0)
        return key;
    EVP_PKEY_free(key);
    return NULL;
}

struct outcome {
    bool accepted, encoded, derived;
    struct bytes encoding, secret;
};

static void try(struct outcome *out, const struct side *side, const struct kind *kind,
                const struct bytes *point, bool as_share)
{
    uint8_t *copy = fuzz_copy(point);
    EVP_PKEY *peer = receive(side, kind, copy, point->len, as_share);

    out->accepted = peer != NULL;
    REQUIRE(out->accepted || ERR_peek_error() != 0 || !kind_is_raw(kind));
    out->encoded = peer != NULL && op_get(&out->encoding, peer, OSSL_PKEY_PARAM_PUB_KEY);
    out->derived = peer != NULL && kind_derives(kind)
                   && op_derive(&out->secret, side->libctx, side_key(side, kind), peer);
    EVP_PKEY_free(peer);
    free(copy);
    ERR_clear_error();
}

void fuzz_one(struct input input)
{
    const struct kind *kind = input_kind(&input);
    const uint8_t mode = input_byte(&input);
    const struct bytes *start = &valid[kind - kinds][mode / 2 % 3];
    struct bytes point;
    struct outcome got, wanted;

    if (kind->family == FAMILY_DSA)
        return;
    input_value(&point, input, start->data, start->len);
    try(&got, &ours, kind, &point, mode & 1);
    try(&wanted, fuzz_judge(kind), kind, &point, mode & 1);
    REQUIRE(got.accepted == wanted.accepted);
    REQUIRE(got.encoded == wanted.encoded && got.derived == wanted.derived);
    REQUIRE(!got.encoded || bytes_equal(&got.encoding, &wanted.encoding));
    REQUIRE(!got.derived || bytes_equal(&got.secret, &wanted.secret));
    if (kind_is_raw(kind) && got.accepted)
        REQUIRE(got.encoded && bytes_equal(&got.encoding, &point));
    if (strcmp(kind->name, "EAC331") == 0)
        REQUIRE(got.accepted == on_eac_curve(&point, 331, 36301, 3));
    if (strcmp(kind->name, "EAC358") == 0)
        REQUIRE(got.accepted == on_eac_curve(&point, 358, 36855, 17));
}
