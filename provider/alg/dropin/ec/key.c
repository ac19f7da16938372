/* The native form of an EC key, to and from OpenSSL's parameters. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "ec.h"
#include "support/integer.h"
#include "support/random.h"

#define UNCOMPRESSED OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED

static const int zero = 0;

#define STRING(name, value) OSSL_PARAM_utf8_string(name, (void *)(value), sizeof(value) - 1)

/* The settings that stock exports with every key, as a plain key has them. */
static const OSSL_PARAM domain_settings[] = {
    STRING(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, UNCOMPRESSED),
    STRING(OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_GROUP),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, (void *)&zero),
    OSSL_PARAM_END,
};
static const OSSL_PARAM other_settings[] = {
    STRING(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, UNCOMPRESSED),
    STRING(OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PKEY_EC_GROUP_CHECK_DEFAULT),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, (void *)&zero),
    OSSL_PARAM_END,
};

const OSSL_PARAM *ec_default_setting(const char *name)
{
    const OSSL_PARAM *setting = OSSL_PARAM_locate_const(domain_settings, name);

    return setting != NULL ? setting : OSSL_PARAM_locate_const(other_settings, name);
}

bool ec_is_default_setting(const OSSL_PARAM *param)
{
    const OSSL_PARAM *setting = ec_default_setting(param->key);

    if (setting == NULL || param->data_type != setting->data_type || param->data == NULL)
        return false;
    if (setting->data_type == OSSL_PARAM_UTF8_STRING)
        return text_is(text_of_param(param), setting->data);
    return param->data_size == setting->data_size
           && memcmp(param->data, setting->data, setting->data_size) == 0;
}

bool ec_key_is_plain(const struct ec_key *key)
{
    return key->curve != NULL && !key->base.adopted;
}

bool ec_key_set_curve(struct ec_key *key, const struct fastec_curve *curve)
{
    key->curve = curve;
    key->base.has_domain = curve != NULL;
    return curve != NULL;
}

bool ec_same_point(const struct fastec_curve *curve, const struct fastec_point *a,
                   const struct fastec_point *b)
{
    uint8_t first[2 * FASTEC_CURVE_LEN_MAX], second[2 * FASTEC_CURVE_LEN_MAX];

    curve->coordinates(first, a);
    curve->coordinates(second, b);
    return memcmp(first, second, 2 * curve->domain->len) == 0;
}

bool ec_key_halves_agree(const struct ec_key *key)
{
    struct fastec_source blinding = random_source(key->base.provider);
    struct fastec_point point;

    return key->curve->public_key(&point, key->base.private_key, &blinding) == FASTEC_OK
           && ec_same_point(key->curve, &point, &key->point);
}

/* In a host with its own libcrypto we cannot see a default ENGINE. There a private half that does
 * not match the public one may be the engine's placeholder, so such a key is left to stock. */
bool ec_key_accept_private(const struct ec_key *key)
{
    return key->curve->check_private(key->base.private_key) == FASTEC_OK
           && (!key->base.provider->owns_libctx || !key->base.has_public
               || ec_key_halves_agree(key));
}

bool ec_key_reserve_private(struct ec_key *key)
{
    return dropin_reserve_private(&key->base, key->curve->domain->len);
}

bool ec_key_set_public(struct ec_key *key, const uint8_t *in, size_t len)
{
    struct fastec_point point;

    if (key->curve->decode_vartime(&point, in, len) != FASTEC_OK)
        return false;
    key->point = point;
    key->base.has_public = true;
    return true;
}

bool ec_key_read_public(struct ec_key *key, const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_OCTET_STRING && param->data != NULL
           && ec_key_set_public(key, param->data, param->data_size);
}

static bool read_private(struct ec_key *key, const OSSL_PARAM *param)
{
    return ec_key_reserve_private(key)
           && integer_from_param(key->base.private_key, key->curve->domain->len, param)
           && ec_key_accept_private(key);
}

bool ec_key_read(struct ec_key *key, int selection, const OSSL_PARAM params[])
{
    const OSSL_PARAM *group = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);
    const OSSL_PARAM *public_key = NULL, *private_key = NULL;

    if (group == NULL
        || !ec_key_set_curve(key, ec_curve_find(key->base.provider, text_of_param(group))))
        return false;
    if (selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
        public_key = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY);
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        private_key = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);
    if ((public_key == NULL || ec_key_read_public(key, public_key))
        && (private_key == NULL || read_private(key, private_key)))
        return true;
    dropin_clear(&key->base);
    return false;
}

static int read_all(const OSSL_PARAM params[], void *key)
{
    return ec_key_read(key, OSSL_KEYMGMT_SELECT_ALL, params);
}

/* Stock gives explicit parameters a name only if they all are that curve's, the
 * generator included. Asking for the name first spares other curves the export. */
void ec_key_adopt(struct dropin_key *key, const struct twin *twin)
{
    char name[64] = "";
    OSSL_PARAM request[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, sizeof name - 1),
        OSSL_PARAM_END,
    };

    if (twin_has(twin, SELECT_DOMAIN)
        && STOCK(twin->stock, keymgmt_get_params, KEYMGMT_GET_PARAMS)(twin->key, request)
        && ec_curve_find(key->provider, text_of(name)) != NULL)
        twin_inspect(twin, read_all, key);
}

size_t ec_key_encode_public(uint8_t out[EC_POINT_MAX], const struct ec_key *key)
{
    out[0] = EC_POINT_UNCOMPRESSED;
    key->curve->coordinates(out + 1, &key->point);
    return 1 + 2 * key->curve->domain->len;
}

static OSSL_PARAM *append(OSSL_PARAM *out, const OSSL_PARAM list[])
{
    while (!params_empty(list))
        *out++ = *list++;
    return out;
}

int ec_key_export(void *keydata, int selection, OSSL_CALLBACK *param_cb, void *cbarg)
{
    const struct ec_key *key = keydata;
    OSSL_PARAM params[COUNT(domain_settings) + COUNT(other_settings) + 3];
    OSSL_PARAM *p = append(params, domain_settings);
    uint8_t point[EC_POINT_MAX], scalar[FASTEC_CURVE_LEN_MAX];

    if (key->curve == NULL)
        return 1;

    const struct fastec_domain *domain = key->curve->domain;

    *p++ = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)domain->name, 0);
    if ((selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) && key->base.has_public)
        *p++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point,
                                                 ec_key_encode_public(point, key));
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->base.private_key != NULL) {
        integer_to_native(scalar, key->base.private_key, domain->len);
        *p++ = OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, scalar, domain->len);
    }
    if (selection & OSSL_KEYMGMT_SELECT_OTHER_PARAMETERS)
        p = append(p, other_settings);
    *p = OSSL_PARAM_construct_end();

    int ok = param_cb(params, cbarg);

    OPENSSL_cleanse(scalar, sizeof scalar);
    return ok;
}
