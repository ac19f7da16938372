/* A hybrid key's life, and the KEM on it. */
#include <openssl/crypto.h>

#include "fastec/taint.h"
#include "hybrid.h"
#include "support/error.h"
#include "support/random.h"

struct hybrid_key *hybrid_key_new(struct provider *provider, const struct hybrid_type *type)
{
    struct hybrid_key *key = allocate(provider, sizeof *key);

    if (key == NULL)
        return NULL;
    key->type = type;
    key->provider = provider;
    key->mlkem = fastec_mlkem768(provider->options.backends);
    key->curve = type->curve(provider->options.backends);
    atomic_init(&key->references, 1);
    return key;
}

/* The ML-KEM private key goes in the secure heap only on releases where stock's does. That heap is
 * small and fails when full, so a host that had room for stock's keys must have room for ours. */
static bool make_room_for_private(struct hybrid_key *key)
{
    const struct provider *provider = key->provider;

    key->mlkem_private = host_has(provider, KEEPS_MLKEM_KEYS_SECURE)
                             ? allocate_secret(provider, sizeof *key->mlkem_private)
                             : allocate(provider, sizeof *key->mlkem_private);
    if (key->mlkem_private != NULL)
        key->curve_private = allocate_secret(provider, HYBRID_CURVE_LEN);
    return key->curve_private != NULL;
}

static void empty(struct hybrid_key *key)
{
    if (host_has(key->provider, KEEPS_MLKEM_KEYS_SECURE))
        free_secret(key->provider, key->mlkem_private, sizeof *key->mlkem_private);
    else
        OPENSSL_clear_free(key->mlkem_private, sizeof *key->mlkem_private);
    free_secret(key->provider, key->curve_private, HYBRID_CURVE_LEN);
    key->mlkem_private = NULL;
    key->curve_private = NULL;
    key->has_public = false;
}

void hybrid_key_free(struct hybrid_key *key)
{
    if (key == NULL || atomic_fetch_sub(&key->references, 1) > 1)
        return;
    empty(key);
    OPENSSL_free(key);
}

/* The arguments of the functions that run under fastec_call_and_wipe(), which erases their secrets
 * from the stack and the registers. The core wipes its own, deeper, stack. */
struct job {
    struct hybrid_key *filled;
    const struct hybrid_key *key;
    const struct hybrid_private *imported;
    struct hybrid_private *exported;
    struct hybrid_ciphertext *ciphertext;
    struct hybrid_secret *secret;
};

/* Runs a function that gives a key both halves. */
static bool fill(bool (*function)(void *job), struct job job)
{
    job.filled->has_public =
        make_room_for_private(job.filled) && fastec_call_and_wipe(function, &job);
    if (!job.filled->has_public)
        empty(job.filled);
    return job.filled->has_public;
}

static bool copy_halves(void *state)
{
    const struct job *job = state;

    *job->filled->mlkem_private = *job->key->mlkem_private;
    memcpy(job->filled->curve_private, job->key->curve_private, HYBRID_CURVE_LEN);
    return true;
}

struct hybrid_key *hybrid_key_copy(const struct hybrid_key *key, int selection)
{
    struct hybrid_key *copy = hybrid_key_new(key->provider, key->type);

    if (copy == NULL || !key->has_public || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR))
        return copy;
    copy->has_public = true;
    copy->public_key = key->public_key;
    copy->point = key->point;
    if (key->curve_private == NULL || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)
        || fill(copy_halves, (struct job){copy, .key = key}))
        return copy;
    hybrid_key_free(copy);
    return NULL;
}

static bool set_curve_private(struct hybrid_key *key, const uint8_t in[HYBRID_CURVE_LEN])
{
    memcpy(key->curve_private, in, HYBRID_CURVE_LEN);
    return check_status(key->provider,
                        key->curve->public_key(&key->point, key->public_key.curve, in),
                        hybrid_key_name(key), "private key");
}

static bool generate(void *state)
{
    struct hybrid_key *key = ((const struct job *)state)->filled;
    uint8_t sigma[FASTEC_MLKEM_SEED_LEN];
    struct {
        uint8_t d[FASTEC_MLKEM_SEED_LEN], z[FASTEC_MLKEM_SEED_LEN], curve[HYBRID_CURVE_LEN];
    } random;

    if (!random_bytes(key->provider, (uint8_t *)&random, sizeof random))
        return false;
    key->mlkem->expand_seed(key->public_key.mlkem.rho, sigma, random.d);
    key->mlkem->generate(&key->public_key.mlkem, key->mlkem_private, sigma);
    memcpy(key->mlkem_private->z, random.z, sizeof random.z);
    return set_curve_private(key, random.curve);
}

bool hybrid_key_generate(struct hybrid_key *key)
{
    return fill(generate, (struct job){.filled = key});
}

static bool refuse(const struct hybrid_key *key, const char *cause)
{
    return RAISE(key->provider, ERROR_KEY, "%s key: the ML-KEM-768 part is refused: %s",
                 hybrid_key_name(key), cause);
}

static bool check_reduced(const struct hybrid_key *key, const uint8_t *vector)
{
    return key->mlkem->is_reduced(vector) || refuse(key, "a coefficient is not below q");
}

static bool decode_point(const struct hybrid_key *key, struct fastec_point *out, const uint8_t *in)
{
    return check_status(key->provider, key->curve->decode_vartime(out, in, HYBRID_CURVE_LEN),
                        hybrid_key_name(key), "curve part");
}

bool hybrid_key_set_public(struct hybrid_key *key, const struct hybrid_public *in)
{
    key->public_key = *in;
    key->has_public = check_reduced(key, in->mlkem.t) && decode_point(key, &key->point, in->curve);
    return key->has_public;
}

/* FIPS 203's pairwise test: what is encapsulated to the public half must come out of the private.
 */
static bool halves_agree(const struct hybrid_key *key, uint8_t *ciphertext)
{
    static const uint8_t message[FASTEC_MLKEM_SEED_LEN] = "fastec pairwise test";
    uint8_t sent[FASTEC_MLKEM_SEED_LEN], received[FASTEC_MLKEM_SEED_LEN];

    key->mlkem->encapsulate(ciphertext, sent, &key->public_key.mlkem, message);
    key->mlkem->decapsulate(received, ciphertext, &key->public_key.mlkem, key->mlkem_private);
    /* Safe to reveal: the caller sees the refusal anyway. */
    return !fastec_reveal((uint64_t)CRYPTO_memcmp(sent, received, sizeof sent));
}

static bool import_private(void *state)
{
    const struct job *job = state;
    const struct hybrid_private *in = job->imported;
    struct hybrid_key *key = job->filled;
    uint8_t hash[sizeof in->public_hash];

    key->public_key.mlkem = in->public_key;
    memcpy(key->mlkem_private->s, in->s, sizeof in->s);
    memcpy(key->mlkem_private->z, in->z, sizeof in->z);
    key->mlkem->hash_public(hash, &in->public_key);
    return check_reduced(key, in->s) && check_reduced(key, in->public_key.t)
           && (memcmp(hash, in->public_hash, sizeof hash) == 0
               || refuse(key, "the hash of its public key is wrong"))
           && (halves_agree(key, job->ciphertext->mlkem)
               || refuse(key, "its public key is not that of its private key"))
           && set_curve_private(key, in->curve);
}

/* The test's ciphertext is on the heap, to keep within our 16 KB of stack. */
bool hybrid_key_set_private(struct hybrid_key *key, const struct hybrid_private *in)
{
    const struct job job = {key, .imported = in,
                            .ciphertext = allocate(key->provider, sizeof *job.ciphertext)};
    const bool ok = job.ciphertext != NULL && fill(import_private, job);

    OPENSSL_free(job.ciphertext);
    return ok;
}

static bool export_private(void *state)
{
    const struct job *job = state;
    const struct hybrid_key *key = job->key;
    struct hybrid_private *out = job->exported;

    out->public_key = key->public_key.mlkem;
    key->mlkem->hash_public(out->public_hash, &out->public_key);
    memcpy(out->s, key->mlkem_private->s, sizeof out->s);
    memcpy(out->z, key->mlkem_private->z, sizeof out->z);
    memcpy(out->curve, key->curve_private, sizeof out->curve);
    return true;
}

void hybrid_key_get_private(const struct hybrid_key *key, struct hybrid_private *out)
{
    fastec_call_and_wipe(export_private, &(struct job){.key = key, .exported = out});
}

static bool check_exchange(const struct hybrid_key *key, fastec_status status)
{
    return status == FASTEC_OK
           || RAISE(key->provider, REASON(PROV, PROV_R_FAILED_DURING_DERIVATION), "%s exchange: %s",
                    hybrid_key_name(key), fastec_status_text(status));
}

static bool encapsulate(void *state)
{
    const struct job *job = state;
    const struct hybrid_key *key = job->key;
    struct {
        uint8_t message[FASTEC_MLKEM_SEED_LEN], curve[HYBRID_CURVE_LEN];
    } random;

    if (!random_bytes(key->provider, (uint8_t *)&random, sizeof random)
        || !check_exchange(key, key->curve->ephemeral(job->ciphertext->curve, job->secret->curve,
                                                      random.curve, &key->point)))
        return false;
    key->mlkem->encapsulate(job->ciphertext->mlkem, job->secret->mlkem, &key->public_key.mlkem,
                            random.message);
    return true;
}

bool hybrid_encapsulate(const struct hybrid_key *key, struct hybrid_ciphertext *ciphertext,
                        struct hybrid_secret *secret)
{
    return fastec_call_and_wipe(
        encapsulate, &(struct job){.key = key, .ciphertext = ciphertext, .secret = secret});
}

/* Not inlined, so that `point` does not add to ML-KEM's depth of stack. */
__attribute__((noinline)) static bool derive(const struct hybrid_key *key, uint8_t *secret,
                                             const uint8_t *peer)
{
    struct fastec_point point;

    return decode_point(key, &point, peer)
           && check_exchange(key, key->curve->derive(secret, key->curve_private, &point));
}

/* ML-KEM goes first, as in stock, so the secret may overwrite the start of the ciphertext. */
bool hybrid_decapsulate(const struct hybrid_key *key, struct hybrid_secret *secret,
                        const struct hybrid_ciphertext *ciphertext)
{
    key->mlkem->decapsulate(secret->mlkem, ciphertext->mlkem, &key->public_key.mlkem,
                            key->mlkem_private);
    if (derive(key, secret->curve, ciphertext->curve))
        return true;
    OPENSSL_cleanse(secret, sizeof *secret);
    return false;
}
