/* Keys imported from any parameters, then changed by others, then put to work. */
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

enum { PARAMS_MAX = 12 };

static struct material materials[KIND_COUNT];

#define TEXT(name, value) OSSL_PARAM_utf8_string(name, (void *)(value), sizeof(value) - 1)

static const int zero = 0, one = 1;

static const OSSL_PARAM settings[] = {
    TEXT(OSSL_PKEY_PARAM_GROUP_NAME, "P-384"),
    TEXT(OSSL_PKEY_PARAM_GROUP_NAME, "secp224r1"),
    TEXT(OSSL_PKEY_PARAM_EC_ENCODING, "named_curve"),
    TEXT(OSSL_PKEY_PARAM_EC_ENCODING, "explicit"),
    TEXT(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "uncompressed"),
    TEXT(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "compressed"),
    TEXT(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "hybrid"),
    TEXT(OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, "default"),
    TEXT(OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, "named-nist"),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, (void *)&zero),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, (void *)&one),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, (void *)&zero),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, (void *)&zero),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, (void *)&one),
};

void fuzz_prepare(void)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        struct material *material = &materials[i];
        size_t len;

        material_make(material, &kinds[i], 2);
        if (!kind_is_bytes(&kinds[i]))
            continue;

        EVP_PKEY *key = key_import(ours.libctx, material);

        REQUIRE(EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PUB_KEY, material->numbers[0],
                                                NUMBER_MAX, &len));
        material->params[1] =
            OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, material->numbers[0], len);
        EVP_PKEY_free(key);
    }
}

/* Mostly the model as it is; otherwise with another value, or type. Strings end in a zero and
 * numbers are not empty, as libcrypto takes for granted. */
static OSSL_PARAM vary(const OSSL_PARAM *model, struct input *input)
{
    static const unsigned types[] = {OSSL_PARAM_INTEGER, OSSL_PARAM_UNSIGNED_INTEGER,
                                     OSSL_PARAM_UTF8_STRING, OSSL_PARAM_OCTET_STRING};
    const uint8_t how = input_byte(input);
    OSSL_PARAM param = *model;
    struct bytes value;

    input_value(&value, input_take(input, how & 1 ? input_byte(input) : 0), model->data,
                model->data_size);
    if (how >= 0xe0)
        param.data_type = types[how / 2 % COUNT(types)];
    param.data_size = value.len;
    if (param.data_type == OSSL_PARAM_UTF8_STRING) {
        value.data[value.len++] = 0;
        param.data_size = strlen((char *)value.data);
    } else if (param.data_type != OSSL_PARAM_OCTET_STRING && value.len == 0) {
        value.data[0] = 0;
        param.data_size = value.len = 1;
    }
    param.data = fuzz_copy(&value);
    return param;
}

static void choose(OSSL_PARAM *out, const struct material *material, uint8_t left_out,
                   struct input *input)
{
    OSSL_PARAM share = material->params[1];

    share.key = OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY;
    for (const OSSL_PARAM *p = material->params; p->key != NULL; p++, left_out >>= 1)
        if (!(left_out & 1))
            *out++ = vary(p, input);
    for (int extras = input_byte(input) % 4; extras > 0; extras--) {
        const size_t i = input_byte(input) % (COUNT(settings) + 3);

        *out++ = vary(i < COUNT(settings)    ? &settings[i]
                      : i == COUNT(settings) ? &material->params[1]
                                             : &share,
                      input);
    }
    *out = OSSL_PARAM_construct_end();
}

static void release(OSSL_PARAM params[])
{
    for (OSSL_PARAM *p = params; p->key != NULL; p++)
        free(p->data);
}

static bool same_value(const OSSL_PARAM *a, const OSSL_PARAM *b)
{
    return a != NULL && b != NULL && a->data_type == b->data_type && a->data_size == b->data_size
           && memcmp(a->data, b->data, a->data_size) == 0;
}

/* A name may come twice, and then the first counts. */
static void compare_exports(const EVP_PKEY *key, const EVP_PKEY *twin)
{
    OSSL_PARAM *got = NULL, *wanted = NULL;

    REQUIRE(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &got)
            == EVP_PKEY_todata(twin, EVP_PKEY_KEYPAIR, &wanted));
    for (const OSSL_PARAM *p = got; p != NULL && p->key != NULL; p++)
        if (!same_value(OSSL_PARAM_locate(got, p->key), OSSL_PARAM_locate(wanted, p->key)))
            host_fail(__FILE__, __LINE__, p->key);
    for (const OSSL_PARAM *p = wanted; p != NULL && p->key != NULL; p++)
        if (OSSL_PARAM_locate(got, p->key) == NULL)
            host_fail(__FILE__, __LINE__, p->key);
    OSSL_PARAM_free(got);
    OSSL_PARAM_free(wanted);
}

static int check(OSSL_LIB_CTX *libctx, EVP_PKEY *key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    int verdict = EVP_PKEY_check(ctx);

    EVP_PKEY_CTX_free(ctx);
    return verdict;
}

static bool has_public(const EVP_PKEY *key)
{
    BIGNUM *number = NULL;
    const bool present = EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_PUB_KEY, &number);

    BN_free(number);
    return present;
}

/* Without one, the default provider signs or fails by chance. */
static bool has_prime_q(const EVP_PKEY *key)
{
    BIGNUM *q = NULL;
    const bool prime =
        EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_FFC_Q, &q) && BN_check_prime(q, NULL, NULL) == 1;

    BN_free(q);
    return prime;
}

static void compare_work(const struct kind *kind, EVP_PKEY *key, EVP_PKEY *twin)
{
    const struct side *judge = fuzz_judge(kind);
    struct bytes got, wanted;

    REQUIRE(EVP_PKEY_get_bits(key) == EVP_PKEY_get_bits(twin));
    REQUIRE(EVP_PKEY_get_size(key) == EVP_PKEY_get_size(twin));
    if (kind->family == FAMILY_DSA) {
        const bool signs = op_sign(&got, ours.libctx, key, "", 0, HEDGED);

        REQUIRE(signs == op_sign(&wanted, judge->libctx, twin, "", 0, HEDGED)
                || !has_prime_q(twin));
        /* The default provider crashes if it is asked to verify without a public half. */
        REQUIRE(!signs
                || op_verify(&got, ours.libctx, key, "", 0)
                       == (has_public(twin) && op_verify(&got, judge->libctx, twin, "", 0)));
        return;
    }
    REQUIRE(check(ours.libctx, key) == check(judge->libctx, twin));
    if (kind_derives(kind)) {
        const bool derives = op_derive(&got, ours.libctx, key, side_key(&ours, kind));

        REQUIRE(derives == op_derive(&wanted, judge->libctx, twin, side_key(judge, kind)));
        REQUIRE(!derives || bytes_equal(&got, &wanted));
    }
}

void fuzz_one(struct input input)
{
    static const int selections[] = {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEY_PARAMETERS,
                                     OSSL_KEYMGMT_SELECT_KEYPAIR};
    const struct kind *kind = input_kind(&input);
    const uint8_t mode = input_byte(&input);
    const int selection = selections[mode % COUNT(selections)];
    OSSL_PARAM first[PARAMS_MAX], later[PARAMS_MAX];

    choose(first, &materials[kind - kinds], input_byte(&input), &input);
    choose(later, &materials[kind - kinds], UINT8_MAX, &input);

    EVP_PKEY *key = key_from_params(ours.libctx, kind_algorithm(kind), selection, first);
    EVP_PKEY *twin =
        key_from_params(fuzz_judge(kind)->libctx, kind_algorithm(kind), selection, first);

    REQUIRE((key == NULL) == (twin == NULL));
    if (key != NULL) {
        REQUIRE(EVP_PKEY_set_params(key, later) == EVP_PKEY_set_params(twin, later));
        compare_exports(key, twin);
        if (mode >= 0xc0)
            compare_work(kind, key, twin);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(twin);
    release(first);
    release(later);
}
