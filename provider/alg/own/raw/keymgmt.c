#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "raw.h"
#include "support/error.h"
#include "support/trace.h"

struct generator {
    struct provider *provider;
    const struct raw_type *type;
    int selection;
};

bool raw_check_group(const struct provider *provider, const char *name, const OSSL_PARAM params[])
{
    const OSSL_PARAM *group = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);

    return group == NULL || text_is(text_of_param(group), name)
           || RAISE(provider, ERROR_PARAMETER, "the only group of %s keys is %s", name, name);
}

bool raw_find_octets(const struct provider *provider, const OSSL_PARAM params[], const char *name,
                     const uint8_t **bytes, size_t *len)
{
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, name);

    *bytes = NULL;
    *len = 0;
    if (p == NULL)
        return true;
    if (p->data_type != OSSL_PARAM_OCTET_STRING || (p->data == NULL && p->data_size != 0))
        return RAISE(provider, ERROR_PARAMETER, "%s must be an octet string", name);
    *bytes = p->data != NULL ? p->data : "";
    *len = p->data_size;
    return true;
}

bool raw_answer_octets(const struct provider *provider, OSSL_PARAM *request, const uint8_t *bytes,
                       size_t len)
{
    if (OSSL_PARAM_set_octet_string(request, bytes, len))
        return true;
    return check_room(provider, request->data_size, len)
           && RAISE(provider, ERROR_PARAMETER, "%s is an octet string", request->key);
}

void *raw_gen_init(struct provider *provider, const struct raw_type *type, int selection,
                   const OSSL_PARAM params[])
{
    if (!raw_check_group(provider, type->algorithm.name, params))
        return NULL;

    struct generator *generator = allocate(provider, sizeof *generator);

    if (generator != NULL)
        *generator = (struct generator){provider, type, selection};
    return generator;
}

int raw_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    const struct generator *generator = genctx;

    return raw_check_group(generator->provider, generator->type->algorithm.name, params);
}

const OSSL_PARAM *raw_gen_settable_params(void *genctx, void *provctx)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)genctx;
    (void)provctx;
    return settable;
}

/* libssl asks for parameters alone to get an empty key, into which it puts the peer's share. */
void *raw_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    const struct generator *generator = genctx;

    (void)cb;
    (void)cbarg;
    if (!(generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return raw_key_new(generator->provider, generator->type);
    trace(generator->provider, "keygen", generator->type->algorithm.name, "", NATIVE);
    return raw_key_generate(generator->provider, generator->type);
}

void raw_gen_cleanup(void *genctx)
{
    OPENSSL_free(genctx);
}

void raw_free(void *keydata)
{
    raw_key_free(keydata);
}

void *raw_dup(const void *keydata_from, int selection)
{
    return raw_key_copy(keydata_from, selection);
}

int raw_has(const void *keydata, int selection)
{
    return keydata != NULL && raw_key_has(keydata, selection);
}

/* Different private bytes can be the same key, so only the public halves are compared. */
int raw_match(const void *keydata1, const void *keydata2, int selection)
{
    const struct raw_key *a = keydata1, *b = keydata2;

    if (!copies_can_compare(a->provider, &a->mark, &b->mark, selection))
        return CANNOT_COMPARE;
    if (a->type != b->type)
        return 0;
    return !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
           || (a->has_public && b->has_public
               && memcmp(a->public_key, b->public_key, a->group->public_len) == 0);
}

/* Whatever a key holds was checked as it entered. */
int raw_validate(const void *keydata, int selection, int checktype)
{
    (void)checktype;
    return raw_key_check_current(keydata) && raw_key_require(keydata, selection);
}

static uint64_t fingerprint(const void *keydata)
{
    const struct raw_key *key = keydata;

    return copy_fingerprint(key->provider, key->public_key, sizeof key->public_key,
                            key->private_key != NULL ? COPY_HAS_PRIVATE : 0);
}

int raw_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    struct raw_key *key = keydata;
    const uint8_t *public_key, *private_key;
    size_t public_len, private_len;

    if (!raw_find_octets(key->provider, params, OSSL_PKEY_PARAM_PUB_KEY, &public_key, &public_len)
        || !raw_find_octets(key->provider, params, OSSL_PKEY_PARAM_PRIV_KEY, &private_key,
                            &private_len))
        return 0;

    const bool ok =
        (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && private_key != NULL
            ? raw_key_set_private(key, private_key, private_len, public_key, public_len)
        : (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) && public_key != NULL
            ? raw_key_set_public(key, public_key, public_len)
            : RAISE(key->provider, ERROR_KEY, "%s key has neither half", raw_key_name(key));

    if (ok)
        copy_imported(key->provider, &key->mark, fingerprint, key);
    return ok;
}

int raw_export(void *keydata, int selection, OSSL_CALLBACK *param_cb, void *cbarg)
{
    return raw_key_export(keydata, selection, param_cb, cbarg);
}

const OSSL_PARAM *raw_key_types(int selection)
{
    static const OSSL_PARAM halves[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_END,
    };

    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? halves : NULL;
}

/* A request for something that the key lacks is left unanswered, which the caller can tell. */
static bool answer(const struct raw_key *key, OSSL_PARAM *p)
{
    const struct raw_type *type = key->type;

    if (strcmp(p->key, OSSL_PKEY_PARAM_BITS) == 0)
        return OSSL_PARAM_set_int(p, type->bits);
    if (strcmp(p->key, OSSL_PKEY_PARAM_SECURITY_BITS) == 0)
        return OSSL_PARAM_set_int(p, SECURITY_BITS);
    if (strcmp(p->key, SECURITY_CATEGORY) == 0)
        return OSSL_PARAM_set_int(p, 0);
    if (strcmp(p->key, OSSL_PKEY_PARAM_MAX_SIZE) == 0)
        return OSSL_PARAM_set_int(
            p, (int)(type->signature_len != 0 ? type->signature_len : key->group->public_len));
    if (key->has_public
        && (strcmp(p->key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) == 0
            || strcmp(p->key, OSSL_PKEY_PARAM_PUB_KEY) == 0))
        return raw_answer_octets(key->provider, p, key->public_key, key->group->public_len);
    if (key->private_key != NULL && strcmp(p->key, OSSL_PKEY_PARAM_PRIV_KEY) == 0)
        return raw_answer_octets(key->provider, p, key->private_key, FASTEC_PRIVATE_LEN);
    /* An empty name tells applications that the scheme does its own hashing. */
    if (type->signature_len != 0 && strcmp(p->key, OSSL_PKEY_PARAM_MANDATORY_DIGEST) == 0)
        return OSSL_PARAM_set_utf8_string(p, "");
    return true;
}

int raw_get_params(void *keydata, OSSL_PARAM params[])
{
    copy_asked(&((struct raw_key *)keydata)->mark, params);
    for (OSSL_PARAM *p = params; !params_empty(p); p++)
        if (!answer(keydata, p))
            return 0;
    return 1;
}

const OSSL_PARAM *raw_gettable_params(void *provctx)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(SECURITY_CATEGORY, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_MANDATORY_DIGEST, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return gettable;
}

int raw_set_params(void *keydata, const OSSL_PARAM params[])
{
    struct raw_key *key = keydata;
    const uint8_t *share;
    size_t len;

    return raw_find_octets(key->provider, params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, &share, &len)
           && (share == NULL || raw_key_set_public(key, share, len));
}

const OSSL_PARAM *raw_settable_params(void *provctx)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return settable;
}
