/* The native form of an X25519 or Ed25519 key, to and from OpenSSL's parameters. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <string.h>

#include "ecx.h"
#include "support/error.h"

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

bool ecx_key_public_half(uint8_t out[ECX_LEN], const struct dropin_key *key)
{
    const struct fastec_curve25519 *core = ecx_core(key->provider);
    struct ecx_hash state = {key->provider, NULL};
    const struct fastec_sha512 hash = ecx_sha512(&state);

    if (!ecx_has_table(key->provider))
        return false;

    const fastec_status status = key->type == &x25519_type
                                     ? core->x25519_public_key(out, key->private_key)
                                     : core->ed25519_public_key(out, key->private_key, &hash);

    EVP_MD_CTX_free(state.context);
    return check_status(key->provider, status, key->type->keymgmt.name, "public key");
}

bool ecx_key_fill(struct ecx_key *key, const uint8_t *private_key, const uint8_t *public_key)
{
    struct dropin_key *base = &key->base;

    if (private_key != NULL) {
        if (!dropin_reserve_private(base, ECX_LEN))
            return false;
        memcpy(base->private_key, private_key, ECX_LEN);
    }
    if (public_key != NULL)
        memcpy(key->public_key, public_key, ECX_LEN);
    base->has_public =
        public_key != NULL || (private_key != NULL && ecx_key_public_half(key->public_key, base));
    if (!base->has_public)
        dropin_clear(base);
    return base->has_public;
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
void ecx_key_adopt(struct dropin_key *key, const struct twin *twin)
{
    if (twin_has(twin, SELECT_PUBLIC))
        twin_inspect(twin, read_all, key);
}

int ecx_key_export(void *keydata, int selection, OSSL_CALLBACK *param_cb, void *cbarg)
{
    struct ecx_key *key = keydata;
    OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, key->public_key, ECX_LEN),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->base.private_key, ECX_LEN),
        OSSL_PARAM_END,
    };

    if (key->base.private_key == NULL || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        params[1] = params[2];
    return !key->base.has_public || param_cb(params, cbarg);
}
