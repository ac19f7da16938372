/* libcrypto's HMAC sets up three hash contexts through EVP for each key, and TLS 1.3 uses each key
 * once. This one uses a single context for a whole step, and calls stock's hash directly. */
#include "schedule.h"

#include <string.h>

#include "fastec/source.h"

enum {
    HASH_MAX = 48,
    BLOCK_MAX = 128,
    LENGTHS_LEN = 4, /* an HkdfLabel has those of the output, the label and the context */
    INFO_MAX = LENGTHS_LEN + 2 * SCHEDULE_FIELD_MAX + 1,
    INNER_PAD = 0x36,
    OUTER_PAD = 0x5c,
};

struct job {
    const struct schedule_step *step;
    size_t hash_len;
    void *hash;
    OSSL_FUNC_digest_init_fn *init;
    OSSL_FUNC_digest_update_fn *update;
    OSSL_FUNC_digest_final_fn *final;
    uint8_t *info; /* room for an HkdfLabel and a counter */
};

static const uint8_t zeros[HASH_MAX];

static bool finish(const struct job *job, uint8_t *out)
{
    return job->final(job->hash, out, &(size_t){0}, job->hash_len);
}

/* Starts the inner or the outer hash of an HMAC, whose key is as long as a hash. */
static bool start_keyed(const struct job *job, const uint8_t *key, uint8_t pad)
{
    uint8_t block[BLOCK_MAX] = {0};

    memcpy(block, key, job->hash_len);
    for (size_t i = 0; i < sizeof block; i++)
        block[i] ^= pad;
    return job->init(job->hash, NULL)
           && job->update(job->hash, block, job->hash_len == HASH_MAX ? BLOCK_MAX : BLOCK_MAX / 2);
}

/* Of `first` and then `second`. The output may replace `first`. */
static bool hmac(const struct job *job, uint8_t *out, const uint8_t *key, struct octets first,
                 struct octets second)
{
    return start_keyed(job, key, INNER_PAD) && job->update(job->hash, first.data, first.len)
           && job->update(job->hash, second.data, second.len) && finish(job, out)
           && start_keyed(job, key, OUTER_PAD) && job->update(job->hash, out, job->hash_len)
           && finish(job, out);
}

static uint8_t *append(uint8_t *end, struct octets part)
{
    return part.len > 0 ? (uint8_t *)memcpy(end, part.data, part.len) + part.len : end;
}

static bool expand_label(const struct job *job, const uint8_t *secret, struct octets context,
                         uint8_t *out, size_t len)
{
    const struct schedule_step *step = job->step;
    uint8_t block[HASH_MAX], *end = job->info;

    *end++ = (uint8_t)(len >> 8);
    *end++ = (uint8_t)len;
    *end++ = (uint8_t)(step->prefix.len + step->label.len);
    end = append(append(end, step->prefix), step->label);
    *end++ = (uint8_t)context.len;

    uint8_t *counter = append(end, context);
    const struct octets info = {job->info, (size_t)(counter + 1 - job->info)};

    *counter = 1;
    for (size_t done = 0; done < len; done += job->hash_len, ++*counter) {
        if (!hmac(job, block, secret, (struct octets){block, done > 0 ? job->hash_len : 0}, info))
            return false;
        memcpy(out + done, block, len - done < job->hash_len ? len - done : job->hash_len);
    }
    return true;
}

static bool expand(void *state)
{
    const struct job *job = state;
    const struct schedule_step *step = job->step;

    return expand_label(job, step->key.data, step->context, step->out, step->out_len);
}

static bool extract(void *state)
{
    const struct job *job = state;
    const struct schedule_step *step = job->step;
    const struct octets key = step->key.data ? step->key : (struct octets){zeros, job->hash_len};
    uint8_t salt[HASH_MAX] = {0}, hash_of_nothing[HASH_MAX];

    if (step->salt.data != NULL
        && (!job->init(job->hash, NULL) || !finish(job, hash_of_nothing)
            || !expand_label(job, step->salt.data, (struct octets){hash_of_nothing, job->hash_len},
                             salt, job->hash_len)))
        return false;
    return hmac(job, step->out, salt, key, (struct octets){zeros, 0});
}

/* Freeing the hash's context wipes it, and fastec_call_and_wipe() does the same for the stack below
 * here. `info` would not fit that stack beside SHA-384's frame, so it is wiped by hand. */
static bool run(bool (*function)(void *job), const struct schedule_step *step)
{
    const struct stock *digest = step->digest;
    uint8_t info[INFO_MAX];
    struct job job = {
        .step = step,
        .hash_len = step->hash_len,
        .hash = STOCK(digest, digest_newctx, DIGEST_NEWCTX)(digest->provctx),
        .init = STOCK(digest, digest_init, DIGEST_INIT),
        .update = STOCK(digest, digest_update, DIGEST_UPDATE),
        .final = STOCK(digest, digest_final, DIGEST_FINAL),
        .info = info,
    };

    if (job.hash == NULL)
        return false;

    const bool ok = fastec_call_and_wipe(function, &job);

    STOCK(digest, digest_freectx, DIGEST_FREECTX)(job.hash);
    OPENSSL_cleanse(info, LENGTHS_LEN + step->prefix.len + step->label.len + step->context.len);
    return ok;
}

bool schedule_expand(const struct schedule_step *step)
{
    return run(expand, step);
}

bool schedule_extract(const struct schedule_step *step)
{
    return run(extract, step);
}
