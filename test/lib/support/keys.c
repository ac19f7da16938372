#include "keys.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/pem.h>
#include <string.h>

#define TYPE_KIND(name, family, arc, code) {name, FAMILY_##family, 32},
#define CURVE_KIND(name, usual_name, len) {name, FAMILY_EC, len},

/* The fuzzers' saved inputs name a kind by its place, so the curves, which may grow, come last. */
const struct kind kinds[KIND_COUNT] = {KEY_TYPES(TYPE_KIND) STANDARD_CURVES(CURVE_KIND)};

#define NAME_OF(name, family, arc, code) name,

const char *const hybrids[HYBRID_COUNT] = {HYBRID_TYPES(NAME_OF)};

const struct kind *kind_named(const char *name)
{
    for (const struct kind *kind = kinds; kind < kinds + KIND_COUNT; kind++)
        if (strcmp(kind->name, name) == 0)
            return kind;
    host_fail(__FILE__, __LINE__, name);
}

const char *kind_algorithm(const struct kind *kind)
{
    return kind->family == FAMILY_EC ? "EC" : kind->name;
}

/* p, q and g, read without any provider. */
static void read_dsa_domain(BIGNUM *numbers[3])
{
    BIO *file = BIO_new_file(DSA_DOMAIN, "r");
    unsigned char *der;
    long len;

    REQUIRE(file != NULL
            && PEM_bytes_read_bio(&der, &len, NULL, PEM_STRING_DSAPARAMS, file, NULL, NULL));

    ASN1_SEQUENCE_ANY *sequence = d2i_ASN1_SEQUENCE_ANY(NULL, &(const unsigned char *){der}, len);

    REQUIRE(sk_ASN1_TYPE_num(sequence) == 3);
    for (int i = 0; i < 3; i++)
        numbers[i] = ASN1_INTEGER_to_BN(sk_ASN1_TYPE_value(sequence, i)->value.integer, NULL);
    sk_ASN1_TYPE_pop_free(sequence, ASN1_TYPE_free);
    OPENSSL_free(der);
    BIO_free(file);
}

BIGNUM *kind_order(const struct kind *kind)
{
    BIGNUM *numbers[3];

    if (kind_is_bytes(kind)) {
        numbers[0] = NULL;
        BN_hex2bn(numbers,
                  kind->family == FAMILY_SCHNORR
                      ? "1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFDAC40D1195270779877DABA2A44750A5"
                      : "1000000000000000000000000000000014DEF9DEA2F79CD65812631A5CF5D3ED");
        return numbers[0];
    }
    if (kind->family == FAMILY_DSA) {
        read_dsa_domain(numbers);
        BN_free(numbers[0]);
        BN_free(numbers[2]);
        return numbers[1];
    }

    EC_GROUP *group = EC_GROUP_new_by_curve_name(OBJ_sn2nid(kind->name));

    REQUIRE(group != NULL);

    BIGNUM *order = BN_dup(EC_GROUP_get0_order(group));

    EC_GROUP_free(group);
    return order;
}

static void add_dsa_numbers(struct material *material, const BIGNUM *x, BN_CTX *scratch)
{
    static const char *const names[] = {OSSL_PKEY_PARAM_PUB_KEY, OSSL_PKEY_PARAM_FFC_P,
                                        OSSL_PKEY_PARAM_FFC_Q, OSSL_PKEY_PARAM_FFC_G};
    BIGNUM *numbers[4] = {BN_new()};

    read_dsa_domain(numbers + 1);
    REQUIRE(BN_mod_exp(numbers[0], numbers[3], x, numbers[1], scratch));
    for (size_t i = 0; i < COUNT(names); i++) {
        int len = BN_bn2nativepad(numbers[i], material->numbers[i], BN_num_bytes(numbers[i]));

        material->params[1 + i] =
            OSSL_PARAM_construct_BN(names[i], material->numbers[i], (size_t)len);
        BN_free(numbers[i]);
    }
}

static void add_ec_point(struct material *material, const BIGNUM *d, BN_CTX *scratch)
{
    const char *name = material->kind->name;
    EC_GROUP *group = EC_GROUP_new_by_curve_name(OBJ_sn2nid(name));
    EC_POINT *point = EC_POINT_new(group);

    REQUIRE(point != NULL && EC_POINT_mul(group, point, d, NULL, NULL, scratch));
    material->params[1] = OSSL_PARAM_construct_octet_string(
        OSSL_PKEY_PARAM_PUB_KEY, material->numbers[0],
        EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, material->numbers[0],
                           NUMBER_MAX, scratch));
    material->params[2] =
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)name, 0);
    EC_POINT_free(point);
    EC_GROUP_free(group);
}

void material_make(struct material *material, const struct kind *kind, unsigned seed)
{
    uint8_t *private_key = material->private_key;
    uint64_t state = (uint64_t)seed << 8 | (uint64_t)(kind - kinds);

    *material = (struct material){.kind = kind};
    for (size_t i = 0; i < kind->private_len; i++) {
        state = (state ^ state >> 29) * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019;
        private_key[i] = (uint8_t)(state >> 56);
    }
    if (kind_is_bytes(kind)) {
        material->params[0] = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY,
                                                                private_key, kind->private_len);
        return;
    }

    BN_CTX *scratch = BN_CTX_new();
    BIGNUM *order = kind_order(kind), *x = BN_bin2bn(private_key, (int)kind->private_len, NULL);

    REQUIRE(BN_mod(x, x, order, scratch)
            && BN_bn2nativepad(x, private_key, (int)kind->private_len) > 0);
    material->params[0] =
        OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, private_key, kind->private_len);
    (kind->family == FAMILY_EC ? add_ec_point : add_dsa_numbers)(material, x, scratch);
    BN_clear_free(x);
    BN_free(order);
    BN_CTX_free(scratch);
}

EVP_PKEY *key_from_params(OSSL_LIB_CTX *libctx, const char *algorithm, int selection,
                          const OSSL_PARAM params[])
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(libctx, algorithm, NULL);
    EVP_PKEY *key = NULL;

    if (ctx == NULL || EVP_PKEY_fromdata_init(ctx) <= 0
        || EVP_PKEY_fromdata(ctx, &key, selection, (OSSL_PARAM *)params) <= 0) {
        EVP_PKEY_free(key);
        key = NULL;
    }
    EVP_PKEY_CTX_free(ctx);
    return key;
}

EVP_PKEY *key_import(OSSL_LIB_CTX *libctx, const struct material *material)
{
    return key_from_params(libctx, kind_algorithm(material->kind), EVP_PKEY_KEYPAIR,
                           material->params);
}

EVP_PKEY *key_generate(OSSL_LIB_CTX *libctx, const struct material *like)
{
    const struct kind *kind = like->kind;
    EVP_PKEY *domain = NULL, *key = NULL;
    EVP_PKEY_CTX *ctx = NULL;

    if (kind->family == FAMILY_DSA) {
        domain = key_from_params(libctx, "DSA", EVP_PKEY_KEY_PARAMETERS, like->params + 2);
        ctx = domain != NULL ? EVP_PKEY_CTX_new_from_pkey(libctx, domain, NULL) : NULL;
    } else {
        ctx = EVP_PKEY_CTX_new_from_name(libctx, kind_algorithm(kind), NULL);
    }
    if (ctx != NULL && EVP_PKEY_keygen_init(ctx) > 0
        && (domain != NULL || kind->family == FAMILY_ED25519
            || EVP_PKEY_CTX_set_group_name(ctx, kind->name) > 0))
        EVP_PKEY_generate(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(domain);
    return key;
}

EVP_PKEY *key_generate_named(OSSL_LIB_CTX *libctx, const char *algorithm)
{
    const struct material like = {.kind = &(struct kind){algorithm, FAMILY_EXCHANGE, 0}};

    return key_generate(libctx, &like);
}

EVP_PKEY *key_of(OSSL_LIB_CTX *libctx, const struct kind *kind, unsigned seed)
{
    struct material material;

    material_make(&material, kind, seed);

    EVP_PKEY *key = key_import(libctx, &material);

    REQUIRE(key != NULL);
    return key;
}
