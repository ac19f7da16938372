/* Looks for a difference in time between two classes of secret, through EVP on the real module.
 *
 * usage: fastec-timing [SAMPLES [OPTIONS]]
 *
 * OPTIONS are lines for the module's config section. `key` rows compare the private key 1 with
 * random keys; `nonce` rows compare nonces whose top eight bits are zero with those whose top bit
 * is set. A row with |t| above 10 is a leak; above 4.5 it deserves a longer run. The last two rows
 * have a leak planted in them. The exit status is 0 if those two, and no others, are leaks. */
#include <math.h>
#include <openssl/core_names.h>
#include <openssl/hmac.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "nonces.h"
#include "welch.h"

enum { BATCH = 128, MESSAGES = 256, SHORT_BY = 8, LEAK_T = 10, PLANTED_STEPS_PER_BIT = 8 };

/* One measurement's input. All of a batch are made before any is timed, in the same way for both
 * classes, so that neither the allocator nor the caches can tell them apart. */
struct trial {
    int class;
    EVP_PKEY_CTX *ctx;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    EVP_MD_CTX *whole; /* for Ed25519, in place of `ctx`; the digest is then its message */
    int zeros;         /* the secret's leading zero bits, or at least some of them */
};

struct experiment {
    const struct kind *kind;
    bool signing, by_nonce, planted;
    struct material material;
    EVP_PKEY *key;
    uint8_t digests[2][MESSAGES][SHA256_DIGEST_LENGTH];
};

static OSSL_LIB_CTX *libctx;

static unsigned draw(unsigned limit)
{
    unsigned value;

    REQUIRE(RAND_bytes((uint8_t *)&value, sizeof value) > 0);
    return value % limit;
}

/* RFC 6979 may pass over candidates, which takes time but tells nothing of the one that it keeps.
 * So only messages whose nonce is the first candidate can be compared. */
static bool is_first_candidate(const struct experiment *e, const BIGNUM *k, const BIGNUM *order,
                               const uint8_t *digest)
{
    enum { LEN = SHA256_DIGEST_LENGTH };
    const int len = (int)e->kind->private_len;
    uint8_t mac_key[LEN] = {0}, text[LEN + 1 + 2 * PRIVATE_MAX], nonce[PRIVATE_MAX];
    BIGNUM *x = BN_native2bn(e->material.private_key, len, NULL), *h = BN_bin2bn(digest, LEN, NULL);

    REQUIRE(BN_cmp(h, order) < 0 || BN_sub(h, h, order));
    memset(text, 1, LEN);
    BN_bn2binpad(x, text + LEN + 1, len);
    BN_bn2binpad(h, text + LEN + 1 + len, len);
    for (uint8_t separator = 0; separator < 2; separator++) {
        text[LEN] = separator;
        HMAC(EVP_sha256(), mac_key, LEN, text, LEN + 1 + 2 * (size_t)len, mac_key, NULL);
        HMAC(EVP_sha256(), mac_key, LEN, text, LEN, text, NULL);
    }
    HMAC(EVP_sha256(), mac_key, LEN, text, LEN, text, NULL);
    REQUIRE(BN_lshift(x, k, 8 * len - BN_num_bits(order)) && BN_bn2binpad(x, nonce, len) == len);
    BN_free(x);
    BN_free(h);
    return memcmp(nonce, text, LEN / 2) == 0;
}

/* Finds messages whose deterministic nonces are short, for class 0, and long. */
static void choose_messages(struct experiment *e)
{
    BIGNUM *order = kind_order(e->kind);
    const bool pure = e->kind->family == FAMILY_ED25519;
    size_t found[2] = {0, 0};
    struct bytes signature;

    for (uint64_t m = 0; found[0] < MESSAGES || found[1] < MESSAGES; m++) {
        uint8_t hashed[SHA256_DIGEST_LENGTH];
        const void *message = pure ? SHA256((uint8_t *)&m, sizeof m, hashed) : (void *)&m;
        const size_t len = pure ? sizeof hashed : sizeof m;

        REQUIRE(m < 100000UL * MESSAGES
                && op_sign(&signature, libctx, e->key, message, len, DETERMINISTIC));

        BIGNUM *k = nonce_recover(&e->material, e->key, order, &signature, message, len);
        /* Ed25519's order is barely above a power of two, so no nonce has its top bit. */
        const int zeros = BN_num_bits(order) - pure - BN_num_bits(k), class = zeros == 0;

        if ((zeros == 0 || zeros >= SHORT_BY) && found[class] < MESSAGES) {
            uint8_t *digest = SHA256((uint8_t *)&m, sizeof m, e->digests[class][found[class]]);

            found[class] += kind_is_bytes(e->kind) || is_first_candidate(e, k, order, digest);
        }
        BN_free(k);
    }
    BN_free(order);
}

/* The public half, which neither operation reads, stays that of the experiment's key. */
static EVP_PKEY *key_of_class(struct experiment *e, int class)
{
    const size_t len = e->kind->private_len;
    uint8_t *bytes = e->material.private_key;

    REQUIRE(RAND_bytes(bytes, (int)len) > 0);
    for (size_t i = 0; i < len; i++)
        bytes[i] &= (uint8_t)-class;
    bytes[0] |= 1;
    if (!kind_is_bytes(e->kind))
        bytes[len - 1] &= len == PRIVATE_MAX ? 0x01 : 0x7f;
    return key_import(libctx, &e->material);
}

static void prepare(struct trial *trial, struct experiment *e)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_uint("nonce-type", &(unsigned){e->by_nonce ? DETERMINISTIC : HEDGED}),
        OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, (char *)"SHA256", 0),
        OSSL_PARAM_END,
    };

    trial->class = (int)draw(2);
    trial->zeros = trial->class == 0 ? SHORT_BY : 0;
    memcpy(trial->digest, e->digests[trial->class][draw(MESSAGES)], sizeof trial->digest);

    EVP_PKEY *fresh = e->by_nonce ? NULL : key_of_class(e, trial->class);

    REQUIRE(e->by_nonce || host_is_ours(fresh));

    EVP_PKEY *key = e->by_nonce ? e->key : fresh;
    const bool pure = e->kind->family == FAMILY_ED25519;

    trial->ctx = pure ? NULL : EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
    trial->whole = pure ? EVP_MD_CTX_new() : NULL;
    REQUIRE(pure ? EVP_DigestSignInit_ex(trial->whole, NULL, NULL, libctx, NULL, key, NULL) > 0
            : e->signing ? EVP_PKEY_sign_init_ex(trial->ctx, params) > 0
                         : EVP_PKEY_derive_init(trial->ctx) > 0
                               && EVP_PKEY_derive_set_peer(trial->ctx, e->key) > 0);
    EVP_PKEY_free(fresh);
}

static double now(void)
{
    static time_t start;
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    start = start != 0 ? start : time.tv_sec;
    return 1e9 * (double)(time.tv_sec - start) + (double)time.tv_nsec;
}

/* The planted leak is a loop over the secret's leading zeros, as in a careless normalisation. */
static double measure(const struct trial *trial, const struct experiment *e)
{
    uint8_t out[256];
    size_t len = sizeof out;
    const double start = now();
    const int ok =
        trial->whole != NULL
            ? EVP_DigestSign(trial->whole, out, &len, trial->digest, sizeof trial->digest)
        : e->signing ? EVP_PKEY_sign(trial->ctx, out, &len, trial->digest, sizeof trial->digest)
                     : EVP_PKEY_derive(trial->ctx, out, &len);

    for (volatile int i = 0; e->planted && i < PLANTED_STEPS_PER_BIT * trial->zeros; i++)
        continue;

    const double time = now() - start;

    REQUIRE(ok > 0);
    return time;
}

/* Whether the row came out as it should. */
static bool run(const struct kind *kind, bool signing, bool by_nonce, bool planted, size_t count)
{
    static struct experiment e;
    struct trial trials[BATCH];
    struct sample *samples = calloc(count, sizeof *samples);

    REQUIRE(samples != NULL);
    e = (struct experiment){
        .kind = kind, .signing = signing, .by_nonce = by_nonce, .planted = planted};
    material_make(&e.material, kind, 1);
    REQUIRE(host_is_ours(e.key = key_import(libctx, &e.material)));
    op_earn_table(libctx, e.key);
    if (by_nonce)
        choose_messages(&e);
    for (size_t done = 0; done < count; done += BATCH) {
        for (size_t i = 0; i < BATCH; i++)
            prepare(&trials[i], &e);
        for (size_t i = 0; i < BATCH; i++)
            samples[done + i] = (struct sample){measure(&trials[i], &e), trials[i].class};
        for (size_t i = 0; i < BATCH; i++) {
            EVP_PKEY_CTX_free(trials[i].ctx);
            EVP_MD_CTX_free(trials[i].whole);
        }
    }

    const struct verdict verdict = welch_cropped(samples, count, BATCH);
    const bool leaks = fabs(verdict.t) > LEAK_T;

    printf("%-16s %-7s %-6s %10.0f %+10.1f %+7.1f%s%s\n", kind->name, signing ? "sign" : "derive",
           by_nonce ? "nonce" : "key", verdict.median, verdict.difference, verdict.t,
           leaks ? "  LEAK" : "", planted ? "  (planted)" : "");
    fflush(stdout);
    EVP_PKEY_free(e.key);
    free(samples);
    return leaks == planted;
}

static int describe(OSSL_PROVIDER *provider, void *unused)
{
    char *text;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &text, 0),
                            OSSL_PARAM_END};

    (void)unused;
    REQUIRE(OSSL_PROVIDER_get_params(provider, request));
    printf("%s: %s\n", OSSL_PROVIDER_get0_name(provider), text);
    return 1;
}

int main(int argc, char **argv)
{
    char options[1024], *end = NULL;
    const long count = (argc > 1 ? strtol(argv[1], &end, 10) : 102400) / BATCH * BATCH;
    bool ok = true;

    if (argc > 3 || count < BATCH || (end != NULL && *end != '\0')) {
        fprintf(stderr, "usage: fastec-timing [SAMPLES [OPTIONS]], with at least %d samples\n",
                BATCH);
        return 2;
    }
    snprintf(options, sizeof options, ALL_NATIVE "%s", argc > 2 ? argv[2] : "");
    libctx = host_open(options);
    OSSL_PROVIDER_do_all(libctx, describe, NULL);
    printf("%ld samples a row\n%-31s %10s %10s %7s\n", count, "", "median ns", "difference", "t");
    for (const struct kind *kind = kinds; kind < kinds + KIND_COUNT; kind++) {
        if (kind_derives(kind))
            ok &= run(kind, false, false, false, (size_t)count);
        for (int by_nonce = 0; by_nonce < 2 && kind_signs(kind); by_nonce++)
            ok &= run(kind, true, by_nonce, false, (size_t)count);
    }
    ok &= run(kind_named("GLS254"), false, false, true, (size_t)count);
    ok &= run(kind_named("prime256v1"), true, true, true, (size_t)count);
    return !ok;
}
