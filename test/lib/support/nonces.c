#include "nonces.h"

#include <openssl/ec.h>
#include <openssl/sha.h>
#include <string.h>

enum { LEN = SHA256_DIGEST_LENGTH };

/* k = (z + rd)/s, from d. No order here is shorter than the digest. */
static void solve_dss(BIGNUM *k, const BIGNUM *order, const struct bytes *signature,
                      const uint8_t digest[LEN], BN_CTX *scratch)
{
    ECDSA_SIG *pair =
        d2i_ECDSA_SIG(NULL, &(const uint8_t *){signature->data}, (long)signature->len);
    BIGNUM *t = BN_bin2bn(digest, LEN, NULL);

    REQUIRE(pair != NULL && BN_mul(k, k, ECDSA_SIG_get0_r(pair), scratch) && BN_add(k, k, t)
            && BN_mod_inverse(t, ECDSA_SIG_get0_s(pair), order, scratch)
            && BN_mod_mul(k, k, t, order, scratch));
    BN_free(t);
    ECDSA_SIG_free(pair);
}

/* k = s - ed, from d. */
static void solve_schnorr(BIGNUM *k, const EVP_PKEY *key, const BIGNUM *order,
                          const struct bytes *signature, const uint8_t digest[LEN], BN_CTX *scratch)
{
    static const char tag[] = "GLS254-SCHNORR/v1/chal";
    uint8_t text[sizeof tag - 1 + 3 * LEN], *rest = text + sizeof tag - 1, hash[LEN];
    BIGNUM *t = BN_new();

    memcpy(text, tag, sizeof tag - 1);
    memcpy(rest, signature->data, LEN);
    memcpy(rest + 2 * LEN, digest, LEN);
    REQUIRE(EVP_PKEY_get_raw_public_key(key, rest + LEN, &(size_t){LEN})
            && SHA256(text, sizeof text, hash) && BN_lebin2bn(hash, LEN, t)
            && BN_mul(k, k, t, scratch) && BN_lebin2bn(signature->data + LEN, LEN, t)
            && BN_mod_sub(k, t, k, order, scratch));
    BN_free(t);
}

/* The nonce is a hash of the message, after the second half of the key's hash. */
static void repeat_ed25519(BIGNUM *k, const struct material *material, const BIGNUM *order,
                           const void *message, size_t len, BN_CTX *scratch)
{
    uint8_t text[256], hash[2 * LEN];

    REQUIRE(len <= sizeof text - sizeof hash && SHA512(material->private_key, LEN, text));
    memcpy(text + sizeof hash, message, len);
    REQUIRE(SHA512(text + LEN, LEN + len, hash) && BN_lebin2bn(hash, sizeof hash, k)
            && BN_mod(k, k, order, scratch));
}

BIGNUM *nonce_recover(const struct material *material, const EVP_PKEY *key, const BIGNUM *order,
                      const struct bytes *signature, const void *message, size_t len)
{
    const bool schnorr = material->kind->family == FAMILY_SCHNORR;
    BIGNUM *k = (schnorr ? BN_lebin2bn : BN_native2bn)(material->private_key,
                                                       (int)material->kind->private_len, NULL);
    BN_CTX *scratch = BN_CTX_new();
    uint8_t digest[LEN];

    REQUIRE(k != NULL && SHA256(message, len, digest));
    if (schnorr)
        solve_schnorr(k, key, order, signature, digest, scratch);
    else if (material->kind->family == FAMILY_ED25519)
        repeat_ed25519(k, material, order, message, len, scratch);
    else
        solve_dss(k, order, signature, digest, scratch);
    BN_CTX_free(scratch);
    return k;
}
