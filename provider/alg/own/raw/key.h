/* Keys that are plain strings of bytes, as those of X25519 are.
 *
 * A key is valid by construction: a public half is checked as it enters, and a private half always
 * comes with the public half computed from it. */
#ifndef PROVIDER_ALG_OWN_RAW_KEY_H
#define PROVIDER_ALG_OWN_RAW_KEY_H

#include "algorithm.h"
#include "fastec/exchange.h"
#include "support/copies.h"

struct raw_type {
    struct algorithm algorithm;
    const struct fastec_exchange *(*group)(fastec_backends allowed);
    int bits;
    size_t signature_len; /* 0 if the keys are for exchanges */
};

struct raw_key {
    const struct raw_type *type; /* first in every kind of key, to detect other key types */
    struct provider *provider;
    const struct fastec_exchange *group;
    atomic_int references;
    bool has_public;
    struct fastec_point point;
    uint8_t public_key[FASTEC_PUBLIC_MAX];
    uint8_t *private_key;  /* FASTEC_PRIVATE_LEN bytes of secure memory, or NULL */
    struct copy_mark mark; /* for a key from another library context */
};

/* A key with neither half. */
struct raw_key *raw_key_new(struct provider *provider, const struct raw_type *type);
struct raw_key *raw_key_generate(struct provider *provider, const struct raw_type *type);
struct raw_key *raw_key_copy(const struct raw_key *key, int selection);

/* Makes *slot, which may be NULL, a counted reference to the key, which may be NULL too. */
void raw_key_hold(struct raw_key **slot, struct raw_key *key);
void raw_key_free(struct raw_key *key);

/* Each replaces the whole key, or on failure leaves it as it was. `claimed` is the public key that
 * came with the private one, or NULL. */
bool raw_key_set_public(struct raw_key *key, const uint8_t *in, size_t len);
bool raw_key_set_private(struct raw_key *key, const uint8_t *in, size_t len, const uint8_t *claimed,
                         size_t claimed_len);

/* Whether the key has the halves that an OSSL_KEYMGMT_SELECT mask names. The second raises an
 * error if not. */
bool raw_key_has(const struct raw_key *key, int selection);
bool raw_key_require(const struct raw_key *key, int selection);

/* For the start of an operation. Raises an error if libcrypto has handed us a stale copy. */
static inline bool raw_key_check_current(const struct raw_key *key)
{
    return copies_check(key->provider, &key->mark, NULL);
}

/* Passes the selected halves to the callback as parameters. */
int raw_key_export(const struct raw_key *key, int selection, OSSL_CALLBACK *callback, void *arg);

/* Writes group->secret_len bytes. `peer` is an outside public key, which is validated. */
bool raw_key_exchange(const struct raw_key *key, uint8_t *secret, const uint8_t *peer, size_t len);

/* Exchanges with a fresh key, whose public half goes to `share`. */
bool raw_key_exchange_fresh(const struct raw_key *peer, uint8_t *share, uint8_t *secret);

static inline const char *raw_key_name(const struct raw_key *key)
{
    return key->type->algorithm.name;
}

#endif
