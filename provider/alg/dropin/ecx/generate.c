/* X25519 and Ed25519 key generation. The default provider's generator judges every parameter, and
 * also makes the key if any but the group's name was given. */
#include <openssl/core_names.h>
#include <openssl/crypto.h>

#include "alg/dropin/forward/generator.h"
#include "ecx.h"
#include "support/error.h"
#include "support/random.h"

struct generator {
    struct provider *provider;
    const struct wrapped_type *type;
    int selection;
    bool plain;
    void *forwarded;
};

static bool are_plain(const OSSL_PARAM params[])
{
    return params_empty(params)
           || (param_is(params, OSSL_PKEY_PARAM_GROUP_NAME) && params_empty(params + 1));
}

void *ecx_gen_init(struct provider *provider, const struct wrapped_type *type, int selection,
                   const OSSL_PARAM params[])
{
    void *forwarded = wrapped_gen_init(provider, type, selection, params);
    struct generator *generator = forwarded != NULL ? allocate(provider, sizeof *generator) : NULL;

    if (generator != NULL)
        *generator = (struct generator){provider, type, selection, are_plain(params), forwarded};
    else
        wrapped_gen_cleanup(forwarded);
    return generator;
}

int ecx_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    struct generator *generator = genctx;

    generator->plain &= are_plain(params);
    return wrapped_gen_set_params(generator->forwarded, params);
}

void ecx_gen_cleanup(void *genctx)
{
    struct generator *generator = genctx;

    if (generator != NULL)
        wrapped_gen_cleanup(generator->forwarded);
    OPENSSL_free(generator);
}

static bool draw_halves(struct ecx_key *key)
{
    struct wrapped_key *base = &key->base;

    trace(base->provider, "keygen", base->type->name, "", NATIVE);
    if (!wrapped_reserve_private(base, ECX_LEN)
        || !random_bytes(base->provider, base->private_key, ECX_LEN))
        return false;
    /* The default provider stores an X25519 key as RFC 7748 will read it. */
    if (base->type == &x25519_type) {
        base->private_key[0] &= 0xF8;
        base->private_key[ECX_LEN - 1] = (base->private_key[ECX_LEN - 1] & 0x7F) | 0x40;
    }
    return ecx_key_complete(key);
}

void *ecx_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    const struct generator *generator = genctx;
    const bool halves = generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR;

    if (!generator->plain
        || (halves && ecx_core_with_table(generator->provider, generator->type) == NULL))
        return wrapped_gen(generator->forwarded, cb, cbarg);

    struct ecx_key *key = wrapped_new(generator->provider, generator->type);

    if (key == NULL || !halves || draw_halves(key))
        return key;
    wrapped_free(key);
    return NULL;
}
