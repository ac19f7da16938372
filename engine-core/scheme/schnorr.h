/* The operations of struct fastec_schnorr. */
#ifndef SCHEME_SCHNORR_H
#define SCHEME_SCHNORR_H

#include "base/callback.h"
#include "fastec/schnorr.h"
#include "gls254/combination_vartime.h"
#include "gls254/keyed.h"
#include "scheme/gls254_exchange.h"

enum { TAG_LEN = 22, FIELD_LEN = 32, FIELDS_MAX = 4 };

static const char nonce_tag[TAG_LEN + 1] = "GLS254-SCHNORR/v1/rand";
static const char challenge_tag[TAG_LEN + 1] = "GLS254-SCHNORR/v1/chal";

/* SHA-256 of a tag and `count` fields of 32 bytes. */
OUTLINE bool hash_fields(uint8_t out[32], const struct fastec_sha256 *hash, const char *tag,
                         const uint8_t *const *fields, size_t count)
{
    uint8_t input[TAG_LEN + FIELDS_MAX * FIELD_LEN];

    memcpy(input, tag, TAG_LEN);
    for (size_t i = 0; i < count; i++)
        memcpy(input + TAG_LEN + i * FIELD_LEN, fields[i], FIELD_LEN);
    return fastec_call_back_hash(hash, out, input, TAG_LEN + count * FIELD_LEN);
}

INLINE bool schnorr_challenge(scalar *e, const struct fastec_sha256 *hash,
                              const uint8_t *commitment, const uint8_t *public_key,
                              const uint8_t *digest)
{
    const uint8_t *const fields[] = {commitment, public_key, digest};
    uint8_t bytes[32];

    if (!hash_fields(bytes, hash, challenge_tag, fields, 3))
        return false;
    scalar_from_bytes(e, bytes);
    return true;
}

OUTLINE fastec_status schnorr_sign(uint8_t *signature, const uint8_t *private_key,
                                   const uint8_t *public_key, const uint8_t *digest,
                                   const uint8_t *noise, const struct fastec_sha256 *hash)
{
    const uint8_t *const fields[] = {noise, private_key, public_key, digest};
    uint8_t nonce[32], commitment[GLS254_LEN];
    scalar d, k, e, s;
    affine p;

    if (!secret_from_bytes(&d, private_key))
        return FASTEC_BAD_PRIVATE_KEY;
    /* A sound SHA-256 gives a zero nonce once in 2^253 times. */
    if (!hash_fields(nonce, hash, nonce_tag, fields, 4) || !secret_from_bytes(&k, nonce))
        return FASTEC_HASH_FAILED;
    if (publish_multiple(&p, commitment, &k) != FASTEC_OK)
        return FASTEC_FAULT;
    if (!schnorr_challenge(&e, hash, commitment, public_key, digest))
        return FASTEC_HASH_FAILED;
    scalar_mul_add(&s, &e, &d, &k);
    /* s is the second half of the signature. */
    fastec_declassify(&s, sizeof s);
    memcpy(signature, commitment, GLS254_LEN);
    words_to_le(signature + GLS254_LEN, s.words, 4);
    return FASTEC_OK;
}

/* Only the encoding of a point other than the identity decodes, and each point has just one. */
INLINE bool schnorr_holds_vartime(const scalar *s, const scalar *e, const struct fastec_point *key,
                                  const uint8_t commitment[GLS254_LEN])
{
    affine a_and_r[2] = {affine_import(key)};

    if (affine_decode_vartime(&a_and_r[1], commitment) != FASTEC_OK)
        return false;
    for (size_t i = 0; i < 2; i++)
        a_and_r[i] = affine_negate(a_and_r[i]);
    return cancels_vartime(s, e, a_and_r);
}

OUTLINE bool schnorr_holds_by_table_vartime(const scalar *s, const scalar *e, const void *table,
                                            const uint8_t commitment[GLS254_LEN])
{
    uint8_t encoded[GLS254_LEN];
    point sum;
    affine p;

    keyed_combine_vartime(&sum, s, e, table);
    if (point_is_identity(&sum))
        return false;
    points_to_affine(&p, &sum, 1);
    affine_encode(encoded, p);
    return memcmp(encoded, commitment, GLS254_LEN) == 0;
}

OUTLINE fastec_status schnorr_verify_vartime(const uint8_t signature[FASTEC_SCHNORR_LEN],
                                             const struct fastec_point *key,
                                             const uint8_t public_key[32], const void *table,
                                             const uint8_t digest[32],
                                             const struct fastec_sha256 *hash)
{
    scalar s, e;

    words_from_le(s.words, signature + GLS254_LEN, 4);
    if (!words_less(s.words, gls254_order, 4))
        return FASTEC_BAD_SIGNATURE;
    if (!schnorr_challenge(&e, hash, signature, public_key, digest))
        return FASTEC_HASH_FAILED;

    const bool holds = GLS254_HAS_TABLES && table != NULL
                           ? schnorr_holds_by_table_vartime(&s, &e, table, signature)
                           : schnorr_holds_vartime(&s, &e, key, signature);

    return holds ? FASTEC_OK : FASTEC_BAD_SIGNATURE;
}

#endif
