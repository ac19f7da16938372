/* The native form of an X25519 or Ed25519 key, to and from OpenSSL's parameters. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "ecx.h"
#include "support/error.h"

const struct fastec_curve25519 *ecx_core(const struct provider *provider,
                                         const struct wrapped_type *type)
{
    return is_accelerated(provider, type == &x25519_type ? TARGET_X25519 : TARGET_ED25519)
               ? fastec_curve25519(provider->options.backends)
               : NULL;
}

const struct fastec_curve25519 *ecx_core_with_table(const struct provider *provider,
                                                    const struct wrapped_type *type)
{
    const struct fastec_curve25519 *core = ecx_core(provider, type);

    return core != NULL && core->sign != NULL ? core : NULL;
}

static bool digest(void *state, uint8_t out[64], const uint8_t *head, size_t head_len,
                   const uint8_t *message, size_t len)
{
    struct ecx_hash *hash = state;

    return digest_start(hash->provider, &hash->context,
                        digest_common(hash->provider, DIGEST_SHA512))
           && EVP_DigestUpdate(hash->context, head, head_len)
           && EVP_DigestUpdate(hash->context, message, len)
           && EVP_DigestFinal_ex(hash->context, out, NULL);
}

struct fastec_sha512 ecx_sha512(struct ecx_hash *hash)
{
    return (struct fastec_sha512){digest, hash};
}

bool ecx_key_complete(struct ecx_key *key)
{
    const struct wrapped_key *base = &key->base;
    const struct fastec_curve25519 *core = ecx_core_with_table(base->provider, base->type);
    struct ecx_hash state = {base->provider, NULL};
    const struct fastec_sha512 hash = ecx_sha512(&state);

    if (core == NULL)
        return false;

    const fastec_status status =
        base->type == &x25519_type
            ? core->x25519_public_key(key->public_key, base->private_key)
            : core->ed25519_public_key(key->public_key, base->private_key, &hash);

    EVP_MD_CTX_free(state.context);
    key->has_public = check_status(base->provider, status, base->type->name, "public key");
    return key->has_public;
}

bool ecx_key_fill(struct ecx_key *key, const uint8_t *private_key, const uint8_t *public_key)
{
    if (private_key != NULL) {
        if (!wrapped_reserve_private(&key->base, ECX_LEN))
            return false;
        memcpy(key->base.private_key, private_key, ECX_LEN);
    }
    if (public_key != NULL) {
        memcpy(key->public_key, public_key, ECX_LEN);
        key->has_public = true;
    } else if (private_key != NULL && !ecx_key_complete(key)) {
        wrapped_clear(&key->base);
    }
    return key->has_public;
}

const uint8_t *ecx_half(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_OCTET_STRING && param->data_size == ECX_LEN ? param->data
                                                                                      : NULL;
}

bool ecx_key_read(struct ecx_key *key, int selection, const OSSL_PARAM params[])
{
    const uint8_t *private_key = NULL, *public_key = NULL;

    for (const OSSL_PARAM *p = params; !params_empty(p); p++) {
        const uint8_t **half = param_is(p, OSSL_PKEY_PARAM_PRIV_KEY)  ? &private_key
                               : param_is(p, OSSL_PKEY_PARAM_PUB_KEY) ? &public_key
                                                                      : NULL;

        if (half == NULL || *half != NULL || ecx_half(p) == NULL)
            return false;
        *half = p->data;
    }
    return ecx_key_fill(key, selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? private_key : NULL,
                        public_key);
}

static int read_all(const OSSL_PARAM params[], void *key)
{
    return ecx_key_read(key, OSSL_KEYMGMT_SELECT_ALL, params);
}

/* A twin exports zeros for a public half that it lacks. */
static void adopt(struct wrapped_key *key, const struct twin *twin)
{
    if (twin->stock->keymgmt.has(twin->key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        twin_inspect(twin, read_all, key);
}

static void clear(struct wrapped_key *key)
{
    ((struct ecx_key *)key)->has_public = false;
}

static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
    struct ecx_key *key = keydata;
    OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, key->public_key, ECX_LEN),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->base.private_key, ECX_LEN),
        OSSL_PARAM_END,
    };

    if (key->base.private_key == NULL || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        params[1] = params[2];
    return !key->has_public || callback(params, arg);
}

#define TYPE(text)                                                                                 \
    {.name = (text),                                                                               \
     .size = sizeof(struct ecx_key),                                                               \
     .sheds_twins = true,                                                                          \
     .adopt = adopt,                                                                               \
     .clear = clear,                                                                               \
     .export = export}

const struct wrapped_type x25519_type = TYPE("X25519"), ed25519_type = TYPE("ED25519");
