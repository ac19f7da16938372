#include "nonce.h"

#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <string.h>

#include "support/error.h"
#include "support/random.h"

enum { FRESH_LEN = 32, ORDER_TAG_LEN = 8 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Copies output from the blocks that `refill` makes. */
static bool drain(struct nonce *nonce, uint8_t *out, size_t len, bool (*refill)(struct nonce *))
{
    while (len > 0) {
        if (nonce->block_used == nonce->block_len) {
            if (!refill(nonce))
                return false;
            nonce->block_used = 0;
        }

        size_t part = smaller(len, nonce->block_len - nonce->block_used);

        memcpy(out, nonce->block + nonce->block_used, part);
        nonce->block_used += part;
        out += part;
        len -= part;
    }
    return true;
}

/* Block i is SHA-512(fresh ‖ i ‖ the order's last bytes ‖ key ‖ digest). The order keeps apart two
 * groups that are given the same key. For 256 bits all of it fits one compression. */
static bool hedged_refill(struct nonce *nonce)
{
    const struct nonce_key *key = nonce->key;
    size_t tag_len = smaller(key->len, ORDER_TAG_LEN);
    uint8_t head[sizeof nonce->count + ORDER_TAG_LEN] = {0};

    memcpy(head, &nonce->count, sizeof nonce->count);
    memcpy(head + sizeof nonce->count, key->order + key->len - tag_len, tag_len);
    nonce->count++;
    return digest_start(nonce->provider, &nonce->hash, nonce->sha512)
           && EVP_DigestUpdate(nonce->hash, nonce->seed, FRESH_LEN)
           && EVP_DigestUpdate(nonce->hash, head, sizeof head)
           && EVP_DigestUpdate(nonce->hash, key->private_key, key->len)
           && EVP_DigestUpdate(nonce->hash, nonce->digest, nonce->digest_len)
           && EVP_DigestFinal_ex(nonce->hash, nonce->block, NULL);
}

static bool hedged_next(void *nonce, uint8_t *out, size_t len)
{
    return drain(nonce, out, len, hedged_refill);
}

bool nonce_start_hedged(struct nonce *nonce, struct provider *provider, const struct nonce_key *key,
                        const uint8_t *digest, size_t digest_len)
{
    *nonce = (struct nonce){.source = {hedged_next, nonce},
                            .provider = provider,
                            .key = key,
                            .sha512 = digest_common(provider, DIGEST_SHA512),
                            .digest = digest,
                            .digest_len = digest_len,
                            .block_len = sizeof nonce->block,
                            .block_used = sizeof nonce->block};
    return nonce->sha512 != NULL && random_bytes(provider, nonce->seed, FRESH_LEN);
}

/* Starts HMAC_K(V ‖ ...). */
static bool hmac_start(struct nonce *nonce)
{
    return EVP_MAC_init(nonce->hmac, nonce->seed, nonce->block_len, NULL)
           && EVP_MAC_update(nonce->hmac, nonce->block, nonce->block_len);
}

static bool hmac_finish(struct nonce *nonce, uint8_t *out)
{
    size_t len;

    return EVP_MAC_final(nonce->hmac, out, &len, nonce->block_len);
}

/* V = HMAC_K(V) */
static bool advance(struct nonce *nonce)
{
    return hmac_start(nonce) && hmac_finish(nonce, nonce->block);
}

/* K = HMAC_K(V ‖ separator ‖ key ‖ h), then V = HMAC_K(V). With no h, the key is left out too. */
static bool rekey(struct nonce *nonce, uint8_t separator, const uint8_t *h)
{
    const struct nonce_key *key = nonce->key;

    return hmac_start(nonce) && EVP_MAC_update(nonce->hmac, &separator, 1)
           && (h == NULL
               || (EVP_MAC_update(nonce->hmac, key->private_key, key->len)
                   && EVP_MAC_update(nonce->hmac, h, key->len)))
           && hmac_finish(nonce, nonce->seed) && advance(nonce);
}

/* Steps d to g before the first candidate, and then step h. Each starts on a new block. */
static bool rfc6979_next(void *state, uint8_t *out, size_t len)
{
    struct nonce *nonce = state;

    nonce->block_used = nonce->block_len;
    return (nonce->count++ == 0 ? rekey(nonce, 0, nonce->reduced) && rekey(nonce, 1, nonce->reduced)
                                : rekey(nonce, 0, NULL))
           && drain(nonce, out, len, advance);
}

/* The RFC's bits2octets: the digest's leftmost bits, reduced. Nothing here is secret. */
static bool reduce_digest(uint8_t *out, const struct nonce_key *key, const uint8_t *digest,
                          size_t digest_len)
{
    size_t len = smaller(digest_len, key->len);
    BIGNUM *h = BN_bin2bn(digest, (int)len, NULL);
    BIGNUM *order = BN_bin2bn(key->order, (int)key->len, NULL);
    bool ok = h != NULL && order != NULL
              && (8 * len <= key->bits || BN_rshift(h, h, (int)(8 * len - key->bits)))
              && (BN_cmp(h, order) < 0 || BN_sub(h, h, order))
              && BN_bn2binpad(h, out, (int)key->len) >= 0;

    BN_free(h);
    BN_free(order);
    return ok;
}

static EVP_MAC_CTX *hmac_new(const struct provider *provider, const EVP_MD *md)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, (char *)EVP_MD_get0_name(md), 0),
        OSSL_PARAM_END,
    };
    EVP_MAC *mac = EVP_MAC_fetch(provider->libctx, OSSL_MAC_NAME_HMAC, NULL);
    EVP_MAC_CTX *hmac = mac != NULL ? EVP_MAC_CTX_new(mac) : NULL;

    EVP_MAC_free(mac);
    if (hmac != NULL && EVP_MAC_CTX_set_params(hmac, params))
        return hmac;
    EVP_MAC_CTX_free(hmac);
    return NULL;
}

bool nonce_start_rfc6979(struct nonce *nonce, struct provider *provider,
                         const struct nonce_key *key, const uint8_t *digest, size_t digest_len,
                         const EVP_MD *md)
{
    int size = md != NULL ? EVP_MD_get_size(md) : 0;

    *nonce = (struct nonce){.source = {rfc6979_next, nonce}, .provider = provider, .key = key};
    if (size <= 0 || size > EVP_MAX_MD_SIZE)
        return RAISE(provider, ERROR_PARAMETER, NONCE_TYPE " 1 needs the name of the digest");
    nonce->block_len = (size_t)size;
    memset(nonce->block, 1, nonce->block_len);
    nonce->reduced = allocate(provider, key->len);

    bool ok = nonce->reduced != NULL && (nonce->hmac = hmac_new(provider, md)) != NULL
              && reduce_digest(nonce->reduced, key, digest, digest_len);

    return ok || RAISE(provider, ERROR_LIBCRYPTO, "cannot start RFC 6979's generator");
}

void nonce_end(struct nonce *nonce)
{
    EVP_MD_CTX_free(nonce->hash);
    EVP_MAC_CTX_free(nonce->hmac);
    OPENSSL_free(nonce->reduced);
    OPENSSL_cleanse(nonce->seed, sizeof nonce->seed);
    OPENSSL_cleanse(nonce->block, sizeof nonce->block);
}
