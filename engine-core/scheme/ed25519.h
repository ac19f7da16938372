/* Ed25519 of RFC 8032. See fastec/curve25519.h. */
#ifndef SCHEME_ED25519_H
#define SCHEME_ED25519_H

#include "base/callback.h"
#include "edwards/key_table_vartime.h"
#include "fastec/table.h"
#include "scheme/x25519.h"

/* r = SHA-512(head, then message) mod n */
OUTLINE bool ed25519_hash(scalar *r, const struct fastec_sha512 *hash, const uint8_t *head,
                          size_t head_len, const uint8_t *message, size_t len)
{
    uint8_t digest[64];
    scalar high;

    if (!fastec_call_back_sha512(hash, digest, head, head_len, message, len))
        return false;
    words_from_le(r->w, digest, 4);
    words_from_le(high.w, digest + 32, 4);
    order_reduce(r, r);
    order_to_montgomery(&high, &high);
    order_add(r, r, &high);
    return true;
}

INLINE bool ed25519_challenge(scalar *r, const struct fastec_sha512 *hash,
                              const uint8_t *commitment, const uint8_t *public_key,
                              const uint8_t *message, size_t len)
{
    uint8_t head[64];

    memcpy(head, commitment, 32);
    memcpy(head + 32, public_key, 32);
    return ed25519_hash(r, hash, head, sizeof head, message, len);
}

/* Encodes k G, which the caller publishes. */
OUTLINE fastec_status ed25519_publish(uint8_t out[32], const scalar *k)
{
    struct projective p;

    edwards_multiply_base(&p, k);
    if (projective_encode(out, &p) != FASTEC_OK)
        return FASTEC_FAULT;
    /* This is a public key, or the first half of a signature. */
    fastec_declassify(out, 32);
    return FASTEC_OK;
}

OUTLINE fastec_status ed25519_public_key(uint8_t *out, const uint8_t *private_key,
                                         const struct fastec_sha512 *hash)
{
    uint8_t expanded[64];
    scalar a;

    if (!fastec_call_back_sha512(hash, expanded, private_key, 32, NULL, 0))
        return FASTEC_HASH_FAILED;
    clamp(a.w, expanded);
    order_reduce(&a, &a);
    return ed25519_publish(out, &a);
}

OUTLINE fastec_status ed25519_sign(uint8_t *signature, const uint8_t *private_key,
                                   const uint8_t *public_key, const uint8_t *message, size_t len,
                                   const struct fastec_sha512 *hash)
{
    uint8_t expanded[64], commitment[32];
    scalar a, r, k, s;

    if (!fastec_call_back_sha512(hash, expanded, private_key, 32, NULL, 0)
        || !ed25519_hash(&r, hash, expanded + 32, 32, message, len))
        return FASTEC_HASH_FAILED;
    if (ed25519_publish(commitment, &r) != FASTEC_OK)
        return FASTEC_FAULT;
    if (!ed25519_challenge(&k, hash, commitment, public_key, message, len))
        return FASTEC_HASH_FAILED;
    clamp(a.w, expanded);
    order_to_montgomery(&a, &a);
    order_montgomery(&s, &k, &a);
    order_add(&s, &s, &r);
    /* s is the second half of the signature. */
    fastec_declassify(&s, sizeof s);
    memcpy(signature, commitment, 32);
    words_to_le(signature + 32, s.w, 4);
    return FASTEC_OK;
}

INLINE bool ed25519_decode_negated_vartime(struct affine *a, const uint8_t public_key[32])
{
    if (affine_decode_vartime(a, public_key) != FASTEC_OK)
        return false;
    fe_sub(&a->x, &fe_zero, &a->x);
    return true;
}

/* The table is that of -A. */
static fastec_status ed25519_build_vartime(void *memory, const void *public_key, void *scratch)
{
    struct affine a;

    if (!ed25519_decode_negated_vartime(&a, public_key))
        return FASTEC_NOT_ON_CURVE;
    edwards_build_vartime(memory, &a, scratch);
    return FASTEC_OK;
}

static const struct fastec_table_maker ed25519_key_tables = {
    .cost = 20,
    .scratch_size = KEY_TABLE_SCRATCH,
    .size_vartime = key_table_size,
    .build_vartime = ed25519_build_vartime,
};

static fastec_status ed25519_verify_vartime(const uint8_t signature[64],
                                            const uint8_t public_key[32], const void *table,
                                            const uint8_t *message, size_t len,
                                            const struct fastec_sha512 *hash)
{
    uint8_t commitment[32];
    struct projective sum;
    struct affine a;
    scalar s, k;

    words_from_le(s.w, signature + 32, 4);
    if (!words_less(s.w, curve_order.value, 4)
        || (table == NULL && !ed25519_decode_negated_vartime(&a, public_key)))
        return FASTEC_BAD_SIGNATURE;
    if (!ed25519_challenge(&k, hash, signature, public_key, message, len))
        return FASTEC_HASH_FAILED;
    if (table != NULL)
        edwards_combine_tables_vartime(&sum, &s, &k, table);
    else
        edwards_combine_vartime(&sum, &s, &k, &a);
    if (projective_encode(commitment, &sum) != FASTEC_OK)
        return FASTEC_FAULT;
    return memcmp(commitment, signature, 32) == 0 ? FASTEC_OK : FASTEC_BAD_SIGNATURE;
}

#endif
