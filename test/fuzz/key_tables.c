/* Verification under keys that the sender chooses, in a module that gives every key a table at its
 * first use and has room for few. Each verdict is asked for before the table is built and after. */
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <string.h>

#include "fuzz.h"

static const char message[] = "message";
static OSSL_LIB_CTX *at_once, *without;
static struct material materials[KIND_COUNT];
static struct bytes signatures[KIND_COUNT];

void fuzz_prepare(void)
{
    at_once = host_open(ALL_NATIVE TABLES_AT_ONCE "verify_cache_mb = 2");
    without = host_open("backend = portable\nverify_cache_mb = 0");
    for (size_t i = 0; i < KIND_COUNT; i++) {
        material_make(&materials[i], &kinds[i], 1);
        REQUIRE(!kind_signs(&kinds[i])
                || op_sign(&signatures[i], ours.libctx, ours.keys[i], message, sizeof message,
                           DETERMINISTIC));
    }
}

/* A digest if there is one, and else the message. */
static bool verifies(OSSL_LIB_CTX *libctx, EVP_PKEY *key, const struct bytes *signature,
                     const struct bytes *digest)
{
    if (digest == NULL)
        return op_verify(signature, libctx, key, message, sizeof message);

    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);

    REQUIRE(ctx != NULL && EVP_PKEY_verify_init(ctx) > 0);

    const int verdict =
        EVP_PKEY_verify(ctx, signature->data, signature->len, digest->data, digest->len);

    EVP_PKEY_CTX_free(ctx);
    return verdict == 1;
}

static void judge(const struct kind *kind, const OSSL_PARAM params[], const struct bytes *signature,
                  const struct bytes *digest)
{
    OSSL_LIB_CTX *other = kind_is_raw(kind) ? without : stock.libctx;
    EVP_PKEY *key = key_from_params(at_once, kind_algorithm(kind), EVP_PKEY_PUBLIC_KEY, params);
    EVP_PKEY *twin = key_from_params(other, kind_algorithm(kind), EVP_PKEY_PUBLIC_KEY, params);

    REQUIRE((key == NULL) == (twin == NULL));
    if (key != NULL) {
        const bool expected = verifies(other, twin, signature, digest);

        REQUIRE(host_is_ours(key) && verifies(at_once, key, signature, digest) == expected
                && verifies(at_once, key, signature, digest) == expected);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(twin);
}

/* The signature starts as a true one, or as (identity, 0), which keys of small order may accept. */
static void try_bytes(const struct kind *kind, struct input input)
{
    static const struct bytes trivial = {64, {1}};
    const uint8_t choice = input_byte(&input);
    const struct bytes *start = choice & 1 ? &trivial : &signatures[kind - kinds];
    struct bytes own, public_key = {0}, signature;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, public_key.data, 32), OSSL_PARAM_END};

    REQUIRE(op_get(&own, side_key(&ours, kind), OSSL_PKEY_PARAM_PUB_KEY));
    input_value(&public_key, input_take(&input, input_byte(&input)),
                choice & 2 ? trivial.data : own.data, own.len);
    input_value(&signature, input, start->data, start->len);
    judge(kind, params, &signature, NULL);
}

/* A number in [1, order), which is often small or the negative of a small one. */
static void take_scalar(BIGNUM *r, struct input *input, const BIGNUM *order, BN_CTX *scratch)
{
    const uint8_t form = input_byte(input);
    const struct input digits = input_take(input, form & 2 ? form / 4 : 1);

    REQUIRE(BN_bin2bn(digits.data, (int)digits.len, r) != NULL);
    BN_set_negative(r, form & 1);
    REQUIRE(BN_nnmod(r, r, order, scratch) && (!BN_is_zero(r) || BN_one(r)));
}

/* Writes k G as a public key's parameter has it, and gives the number that makes r. */
static void multiply(struct bytes *encoded, BIGNUM *x, const struct kind *kind, const BIGNUM *k,
                     BN_CTX *scratch)
{
    const OSSL_PARAM *params = materials[kind - kinds].params;

    if (kind->family == FAMILY_DSA) {
        BIGNUM *p = BN_CTX_get(scratch), *g = BN_CTX_get(scratch);

        REQUIRE(OSSL_PARAM_get_BN(&params[2], &p) && OSSL_PARAM_get_BN(&params[4], &g)
                && BN_mod_exp(x, g, k, p, scratch));
        encoded->len = (size_t)BN_bn2nativepad(x, encoded->data, BN_num_bytes(p));
        return;
    }

    EC_GROUP *group = EC_GROUP_new_by_curve_name(OBJ_sn2nid(kind->name));
    EC_POINT *point = EC_POINT_new(group);

    REQUIRE(point != NULL && EC_POINT_mul(group, point, k, NULL, NULL, scratch)
            && EC_POINT_get_affine_coordinates(group, point, x, NULL, scratch));
    encoded->len = EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, encoded->data,
                                      sizeof encoded->data, scratch);
    EC_POINT_free(point);
    EC_GROUP_free(group);
}

/* The input chooses the key d, and the multipliers u of G and v of the key. It may ask for u = vd
 * or u = -vd, so that the two products meet or cancel. */
static void try_numbers(const struct kind *kind, struct input input, BN_CTX *scratch)
{
    const uint8_t choice = input_byte(&input);
    BIGNUM *n = kind_order(kind), *d = BN_CTX_get(scratch), *u = BN_CTX_get(scratch);
    BIGNUM *v = BN_CTX_get(scratch), *k = BN_CTX_get(scratch), *r = BN_new(), *s = BN_new();
    ECDSA_SIG *pair = ECDSA_SIG_new();
    struct bytes public_key, digest, valid, signature;
    uint8_t *der = valid.data;
    OSSL_PARAM params[5];

    take_scalar(d, &input, n, scratch);
    take_scalar(v, &input, n, scratch);
    take_scalar(u, &input, n, scratch);
    REQUIRE(BN_mod_mul(k, v, d, n, scratch) && (choice % 4 != 1 || BN_copy(u, k))
            && (choice % 4 != 2 || BN_sub(u, n, k)) && BN_mod_add(k, k, u, n, scratch));
    multiply(&public_key, r, kind, BN_is_zero(k) ? d : k, scratch);
    multiply(&public_key, s, kind, d, scratch);
    REQUIRE(BN_nnmod(r, r, n, scratch) && BN_mod_inverse(s, v, n, scratch)
            && BN_mod_mul(s, s, r, n, scratch) && BN_mod_mul(u, u, s, n, scratch)
            && BN_lshift(u, u, 8 * BN_num_bytes(n) - BN_num_bits(n)) && ECDSA_SIG_set0(pair, r, s));
    digest.len = (size_t)BN_bn2binpad(u, digest.data, BN_num_bytes(n));
    valid.len = (size_t)i2d_ECDSA_SIG(pair, &der);
    input_value(&signature, choice & 4 ? input : input_take(&input, 0), valid.data, valid.len);

    memcpy(params, materials[kind - kinds].params + 1, sizeof params);
    params[0].data = public_key.data;
    params[0].data_size = public_key.len;
    public_key.data[public_key.len / 2] ^= choice >> 3 == 31;
    judge(kind, params, &signature, &digest);
    ECDSA_SIG_free(pair);
    BN_free(n);
}

void fuzz_one(struct input input)
{
    const struct kind *kind = input_kind(&input);

    if (!kind_signs(kind))
        return;
    if (kind_is_bytes(kind)) {
        try_bytes(kind, input);
        return;
    }

    BN_CTX *scratch = BN_CTX_new();

    BN_CTX_start(scratch);
    try_numbers(kind, input, scratch);
    BN_CTX_end(scratch);
    BN_CTX_free(scratch);
}
