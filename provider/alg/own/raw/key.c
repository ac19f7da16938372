#include "key.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "support/error.h"
#include "support/random.h"

struct raw_key *raw_key_new(struct provider *provider, const struct raw_type *type)
{
    struct raw_key *key = allocate(provider, sizeof *key);

    if (key == NULL)
        return NULL;
    key->type = type;
    key->provider = provider;
    key->group = type->group(provider->options.backends);
    atomic_init(&key->references, 1);
    return key;
}

static void drop_private(struct raw_key *key)
{
    free_secret(key->provider, key->private_key, FASTEC_PRIVATE_LEN);
    key->private_key = NULL;
}

void raw_key_free(struct raw_key *key)
{
    if (key == NULL || atomic_fetch_sub(&key->references, 1) > 1)
        return;
    copy_freed(&key->mark);
    drop_private(key);
    OPENSSL_free(key);
}

void raw_key_hold(struct raw_key **slot, struct raw_key *key)
{
    if (key != NULL)
        atomic_fetch_add(&key->references, 1);
    raw_key_free(*slot);
    *slot = key;
}

static bool store_private(struct raw_key *key, const uint8_t *private_key)
{
    if (key->private_key == NULL)
        key->private_key = allocate_secret(key->provider, FASTEC_PRIVATE_LEN);
    if (key->private_key == NULL)
        return false;
    memmove(key->private_key, private_key, FASTEC_PRIVATE_LEN);
    return true;
}

static void store_public(struct raw_key *key, const struct fastec_point *point,
                         const uint8_t *encoded)
{
    key->point = *point;
    memmove(key->public_key, encoded, key->group->public_len);
    key->has_public = true;
}

static bool decode(const struct raw_key *key, struct fastec_point *out, const uint8_t *in,
                   size_t len)
{
    return check_status(key->provider, key->group->decode_vartime(out, in, len), raw_key_name(key),
                        "public key");
}

bool raw_key_set_public(struct raw_key *key, const uint8_t *in, size_t len)
{
    struct fastec_point point;

    if (!decode(key, &point, in, len))
        return false;
    drop_private(key);
    store_public(key, &point, in);
    return true;
}

bool raw_key_set_private(struct raw_key *key, const uint8_t *in, size_t len, const uint8_t *claimed,
                         size_t claimed_len)
{
    struct fastec_point point;
    uint8_t encoded[FASTEC_PUBLIC_MAX];
    fastec_status status = len == FASTEC_PRIVATE_LEN ? key->group->public_key(&point, encoded, in)
                                                     : FASTEC_WRONG_LENGTH;

    if (!check_status(key->provider, status, raw_key_name(key), "private key"))
        return false;
    if (claimed != NULL
        && (claimed_len != key->group->public_len || memcmp(claimed, encoded, claimed_len) != 0))
        return RAISE(key->provider, ERROR_KEY, "%s public key is not that of the private key",
                     raw_key_name(key));
    if (!store_private(key, in))
        return false;
    store_public(key, &point, encoded);
    return true;
}

/* Runs under fastec_call_and_wipe(), since the generator's output is the key itself. */
static bool draw_private(void *state)
{
    struct raw_key *key = state;

    key->private_key = allocate_secret(key->provider, FASTEC_PRIVATE_LEN);
    return key->private_key != NULL
           && random_bytes(key->provider, key->private_key, FASTEC_PRIVATE_LEN)
           && raw_key_set_private(key, key->private_key, FASTEC_PRIVATE_LEN, NULL, 0);
}

struct raw_key *raw_key_generate(struct provider *provider, const struct raw_type *type)
{
    struct raw_key *key = raw_key_new(provider, type);

    if (key == NULL || fastec_call_and_wipe(draw_private, key))
        return key;
    raw_key_free(key);
    return NULL;
}

struct raw_key *raw_key_copy(const struct raw_key *key, int selection)
{
    struct raw_key *copy = raw_key_new(key->provider, key->type);

    if (copy == NULL)
        return NULL;
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) && key->has_public)
        store_public(copy, &key->point, key->public_key);
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->private_key != NULL
        && !store_private(copy, key->private_key)) {
        raw_key_free(copy);
        return NULL;
    }
    return copy;
}

bool raw_key_has(const struct raw_key *key, int selection)
{
    return (!(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key->has_public)
           && (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || key->private_key != NULL);
}

bool raw_key_require(const struct raw_key *key, int selection)
{
    return raw_key_has(key, selection)
           || RAISE(key->provider, ERROR_KEY, "%s key has no %s half", raw_key_name(key),
                    selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? "private" : "public");
}

int raw_key_export(const struct raw_key *key, int selection, OSSL_CALLBACK *callback, void *arg)
{
    OSSL_PARAM params[3], *p = params;

    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) && key->has_public)
        *p++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, (void *)key->public_key,
                                                 key->group->public_len);
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->private_key != NULL)
        *p++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->private_key,
                                                 FASTEC_PRIVATE_LEN);
    *p = OSSL_PARAM_construct_end();
    return callback(params, arg);
}

bool raw_key_exchange(const struct raw_key *key, uint8_t *secret, const uint8_t *peer, size_t len)
{
    struct fastec_point point;

    return raw_key_require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && decode(key, &point, peer, len)
           && check_status(key->provider, key->group->derive(secret, key->private_key, &point),
                           raw_key_name(key), "exchange");
}

bool raw_key_exchange_fresh(const struct raw_key *peer, uint8_t *share, uint8_t *secret)
{
    if (!raw_key_require(peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        return false;

    struct raw_key *fresh = raw_key_generate(peer->provider, peer->type);
    bool ok = fresh != NULL
              && check_status(peer->provider,
                              peer->group->derive(secret, fresh->private_key, &peer->point),
                              raw_key_name(peer), "exchange");

    if (ok)
        memcpy(share, fresh->public_key, fresh->group->public_len);
    raw_key_free(fresh);
    return ok;
}
