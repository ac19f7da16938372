#include "timer.h"

#include <math.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { KEYS = 16, MESSAGE_LEN = 64, OUTPUT_MAX = 256, BATCH_NS = 1000000 };

struct bytes {
    unsigned char data[OUTPUT_MAX];
    size_t len;
};

/* One key, and what the workload needs ready for it. */
struct station {
    EVP_PKEY *key;
    EVP_PKEY_CTX *exchange; /* with the next station's key */
    struct bytes prepared;  /* its share, or its signature on its message */
    unsigned char message[MESSAGE_LEN];
};

struct lane {
    const struct contender *contender;
    struct station stations[KEYS];
    size_t turn, batch;
};

static EVP_PKEY *generate(const struct contender *contender)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(contender->libctx, contender->key_type, NULL);
    EVP_PKEY *key = NULL;

    if (ctx != NULL && EVP_PKEY_keygen_init(ctx) > 0
        && (contender->curve == NULL || EVP_PKEY_CTX_set_group_name(ctx, contender->curve) > 0))
        EVP_PKEY_keygen(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

static EVP_PKEY_CTX *pair(const struct contender *contender, EVP_PKEY *key, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(contender->libctx, key, NULL);

    if (ctx != NULL && EVP_PKEY_derive_init(ctx) > 0 && EVP_PKEY_derive_set_peer(ctx, peer) > 0)
        return ctx;
    EVP_PKEY_CTX_free(ctx);
    return NULL;
}

static bool derive_from(EVP_PKEY_CTX *exchange)
{
    struct bytes secret;

    secret.len = OUTPUT_MAX;
    return exchange != NULL && EVP_PKEY_derive(exchange, secret.data, &secret.len) > 0;
}

static bool share_of(struct bytes *share, const EVP_PKEY *key)
{
    return key != NULL
           && EVP_PKEY_get_octet_string_param(key, "encoded-pub-key", share->data, OUTPUT_MAX,
                                              &share->len);
}

static const char *digest_for(const struct contender *contender)
{
    return contender->curve != NULL ? "SHA256" : NULL;
}

static bool derive(const struct contender *contender, struct station *station)
{
    (void)contender;
    return derive_from(station->exchange);
}

static bool side(const struct contender *contender, struct station *station)
{
    EVP_PKEY *key = generate(contender), *peer = EVP_PKEY_new();
    EVP_PKEY_CTX *exchange = NULL;
    struct bytes share;

    if (share_of(&share, key) && peer != NULL && EVP_PKEY_copy_parameters(peer, key) > 0
        && EVP_PKEY_set1_encoded_public_key(peer, station->prepared.data, station->prepared.len)
               > 0)
        exchange = pair(contender, key, peer);

    bool ok = derive_from(exchange);

    EVP_PKEY_CTX_free(exchange);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
    return ok;
}

static bool sign(const struct contender *contender, struct station *station)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    struct bytes *signature = &station->prepared;

    station->message[0]++;
    signature->len = OUTPUT_MAX;

    bool ok =
        ctx != NULL
        && EVP_DigestSignInit_ex(ctx, NULL, digest_for(contender), contender->libctx, NULL,
                                 station->key, NULL)
               > 0
        && EVP_DigestSign(ctx, signature->data, &signature->len, station->message, MESSAGE_LEN) > 0;

    EVP_MD_CTX_free(ctx);
    return ok;
}

static bool verify(const struct contender *contender, struct station *station)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    const struct bytes *signature = &station->prepared;
    bool ok =
        ctx != NULL
        && EVP_DigestVerifyInit_ex(ctx, NULL, digest_for(contender), contender->libctx, NULL,
                                   station->key, NULL)
               > 0
        && EVP_DigestVerify(ctx, signature->data, signature->len, station->message, MESSAGE_LEN)
               == 1;

    EVP_MD_CTX_free(ctx);
    return ok;
}

static const struct {
    const char *name;
    bool (*call)(const struct contender *contender, struct station *station);
    bool signs;
} workloads[] = {
    [WORKLOAD_DERIVE] = {"derive", derive, false},
    [WORKLOAD_SIDE] = {"side", side, false},
    [WORKLOAD_SIGN] = {"sign", sign, true},
    [WORKLOAD_VERIFY] = {"verify", verify, true},
};

const char *workload_name(enum workload workload)
{
    return workloads[workload].name;
}

static bool prepare(struct lane *lane, enum workload workload)
{
    const struct contender *contender = lane->contender;

    for (size_t i = 0; i < KEYS; i++) {
        const EVP_PKEY *key = lane->stations[i].key = generate(contender);

        if (key == NULL
            || strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), contender->provider)
                   != 0)
            return false;
    }
    for (size_t i = 0; i < KEYS; i++) {
        struct station *station = &lane->stations[i];

        if (workloads[workload].signs) {
            if (!sign(contender, station))
                return false;
            continue;
        }
        station->exchange = pair(contender, station->key, lane->stations[(i + 1) % KEYS].key);
        if (!share_of(&station->prepared, station->key))
            return false;
    }
    return true;
}

static double now_ns(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Runs one batch, keeps its time if it is the best, and sizes the next batch by that. */
static bool run_batch(struct lane *lane, enum workload workload, double *best_ns)
{
    double start = now_ns();

    for (size_t i = 0; i < lane->batch; i++)
        if (!workloads[workload].call(lane->contender, &lane->stations[lane->turn++ % KEYS]))
            return false;

    double ns = (now_ns() - start) / (double)lane->batch;

    if (ns < *best_ns)
        *best_ns = ns;
    lane->batch = 1 + (size_t)(BATCH_NS / *best_ns);
    return true;
}

bool timer_run(struct contender *contenders, size_t count, enum workload workload, double seconds)
{
    struct lane *lanes = calloc(count, sizeof *lanes);
    bool ok = true;

    if (lanes == NULL)
        return false;
    for (size_t i = 0; ok && i < count; i++) {
        contenders[i].ns = INFINITY;
        lanes[i].contender = &contenders[i];
        lanes[i].batch = 1;
        ok = prepare(&lanes[i], workload);
    }

    double end = now_ns() + seconds * 1e9;

    do {
        for (size_t i = 0; ok && i < count; i++)
            ok = run_batch(&lanes[i], workload, &contenders[i].ns);
    } while (ok && now_ns() < end);

    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < KEYS; j++) {
            EVP_PKEY_CTX_free(lanes[i].stations[j].exchange);
            EVP_PKEY_free(lanes[i].stations[j].key);
        }
    }
    free(lanes);
    return ok;
}
