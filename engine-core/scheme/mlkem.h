/* ML-KEM-768 of FIPS 203. See fastec/mlkem.h. Each function returns true, for WIPED. */
#ifndef SCHEME_MLKEM_H
#define SCHEME_MLKEM_H

#include "base/mask.h"
#include "fastec/mlkem.h"
#include "fastec/taint.h"
#include "lattice/hashes.h"

enum { KEY_NOISE = 2 * RANK, CIPHERTEXT_NOISE = 2 * RANK + 1 };

OUTLINE bool mlkem_is_reduced(const uint8_t *vector)
{
    vec16 all_below = vec16_of(-1);
    uint64_t words[4];

    for (size_t i = 0; i < FASTEC_MLKEM_VECTOR_LEN / (2 * KEY_BITS); i++)
        all_below = vec16_and(all_below, vec16_sub(row_decode(vector, i, KEY_BITS), vec16_of(Q)));
    all_below = vec16_shift_right(all_below, 15);
    memcpy(words, &all_below, sizeof words);
    /* Safe to reveal: the caller sees the refusal anyway. */
    return !fastec_reveal(~(words[0] & words[1] & words[2] & words[3]));
}

INLINE struct hash hash_of_public_key(uint8_t out[32], const struct fastec_mlkem_public *key)
{
    return hash_of(SHA3_256, out, 32, key, sizeof *key);
}

OUTLINE bool mlkem_expand_seed(uint8_t *rho, uint8_t *sigma, const uint8_t *d)
{
    uint8_t in[33] = {[32] = RANK}, out[64];
    struct hash g = hash_of(SHA3_512, out, sizeof out, in, sizeof in);

    memcpy(in, d, 32);
    hashes_run(&g, 1);
    memcpy(rho, out, 32);
    memcpy(sigma, out + 32, 32);
    /* It is a part of the public key. */
    fastec_declassify(rho, 32);
    return true;
}

OUTLINE bool mlkem_generate(struct fastec_mlkem_public *public_key,
                            struct fastec_mlkem_private *private_key, const uint8_t *sigma)
{
    struct hash hashes[ENTRIES + KEY_NOISE];
    struct sampled_matrix a;
    struct noise noise[KEY_NOISE];

    hashes_for_matrix(hashes, &a, public_key->rho, false);
    hashes_for_noise(hashes + ENTRIES, noise, KEY_NOISE, sigma);
    hashes_run(hashes, ENTRIES + KEY_NOISE);
    pke_generate(public_key->t, private_key->s, &a.matrix, noise);
    /* This is the public key. */
    fastec_declassify(public_key->t, sizeof public_key->t);
    return true;
}

/* The input of G, and its output. */
struct encapsulation {
    struct {
        uint8_t message[32], key_hash[32];
    } in;
    struct {
        uint8_t secret[32], noise_seed[32];
    } out;
};

/* Completes `e` from its message, and encrypts that. `other` is a long hash to run beside the
 * matrix, or NULL. It ends before `ciphertext` is written, so it may read that buffer. */
OUTLINE void encapsulate_message(uint8_t *ciphertext, struct encapsulation *e,
                                 const struct fastec_mlkem_public *key, const struct hash *other)
{
    struct hash hashes[2 + ENTRIES];
    struct sampled_matrix a;
    struct noise noise[CIPHERTEXT_NOISE];
    size_t count = 0;

    hashes[count++] = hash_of_public_key(e->in.key_hash, key);
    if (other != NULL)
        hashes[count++] = *other;
    hashes_for_matrix(hashes + count, &a, key->rho, true);
    hashes_run(hashes, count + ENTRIES);

    hashes[0] = hash_of(SHA3_512, &e->out, sizeof e->out, &e->in, sizeof e->in);
    hashes_run(hashes, 1);
    hashes_for_noise(hashes, noise, CIPHERTEXT_NOISE, e->out.noise_seed);
    hashes_run(hashes, CIPHERTEXT_NOISE);
    pke_encrypt(ciphertext, key->t, &a.matrix, e->in.message, noise);
}

OUTLINE bool mlkem_encapsulate(uint8_t *ciphertext, uint8_t *secret,
                               const struct fastec_mlkem_public *key, const uint8_t *message)
{
    struct encapsulation e;

    memcpy(e.in.message, message, 32);
    encapsulate_message(ciphertext, &e, key, NULL);
    memcpy(secret, e.out.secret, 32);
    /* It is sent to the peer. */
    fastec_declassify(ciphertext, FASTEC_MLKEM_CIPHERTEXT_LEN);
    return true;
}

/* The ciphertext is valid if encrypting its message again gives the same bytes. If not, the secret
 * is J(z, ciphertext). Which of the two it was stays secret. */
OUTLINE bool mlkem_decapsulate(uint8_t *secret, const uint8_t *ciphertext,
                               const struct fastec_mlkem_public *public_key,
                               const struct fastec_mlkem_private *private_key)
{
    struct encapsulation e;
    uint8_t rejection[32];
    uint64_t difference = 0;

    /* First the input of J, and then the ciphertext made anew. */
    struct {
        uint8_t z[32], ciphertext[FASTEC_MLKEM_CIPHERTEXT_LEN];
    } buffer;
    const struct hash j = hash_of(SHAKE256, rejection, sizeof rejection, &buffer, sizeof buffer);

    memcpy(buffer.z, private_key->z, sizeof buffer.z);
    memcpy(buffer.ciphertext, ciphertext, sizeof buffer.ciphertext);
    pke_decrypt(e.in.message, private_key->s, ciphertext);
    encapsulate_message(buffer.ciphertext, &e, public_key, &j);

    for (size_t i = 0; i < sizeof buffer.ciphertext; i += 8) {
        uint64_t given, made;

        words_from_le(&given, ciphertext + i, 1);
        words_from_le(&made, buffer.ciphertext + i, 1);
        difference |= given ^ made;
    }

    const mask is_valid = mask_is_zero(difference);

    for (size_t i = 0; i < 32; i++)
        secret[i] = (uint8_t)mask_select(is_valid, e.out.secret[i], rejection[i]);
    return true;
}

#endif
