/* K-PKE of FIPS 203, the encryption inside ML-KEM, given the results of its hashes. The proofs run
 * this code on intervals too. */
#ifndef LATTICE_PKE_H
#define LATTICE_PKE_H

#include "lattice/ntt.h"

/* The widths of coefficients: in keys, in the two parts of a ciphertext, and in a message. */
enum { KEY_BITS = 12, U_BITS = 10, V_BITS = 4, MESSAGE_BITS = 1, NOISE_BITS = 4 };

/* The four random bits of each coefficient of a small polynomial. */
struct noise {
    uint8_t bits[32 * NOISE_BITS];
};

struct matrix {
    const poly *entry[RANK][RANK];
};

INLINE vec16 row_decode(const uint8_t *in, size_t row, unsigned bits)
{
    return vec16_unpack(in + row * 2 * bits, bits);
}

/* For |a| < q. */
INLINE void row_compress(uint8_t *out, size_t row, vec16 a, unsigned bits)
{
    vec16_pack(out + row * 2 * bits, modq_compress(a, bits), bits);
}

INLINE vec16 row_decompress(const uint8_t *in, size_t row, unsigned bits)
{
    return modq_decompress(row_decode(in, row, bits), bits);
}

INLINE vec16 row_of_noise(const struct noise *noise, size_t row)
{
    return modq_binomial(row_decode(noise->bits, row, NOISE_BITS));
}

OUTLINE void poly_of_noise_ntt(poly *out, const struct noise *noise)
{
    for (size_t i = 0; i < 16; i++)
        out->row[i] = row_of_noise(noise, i);
    poly_ntt(out);
}

/* Writes one polynomial of a key's vector. */
OUTLINE void key_encode(uint8_t *vector, size_t index, const poly *p)
{
    for (size_t i = 0; i < 16; i++)
        vec16_pack(vector + (16 * index + i) * 2 * KEY_BITS, modq_canonical(modq_reduce(p->row[i])),
                   KEY_BITS);
}

/* The inner product with a row of the matrix. */
OUTLINE void matrix_dot(poly *out, const poly *const a[RANK], const struct multiplier *m)
{
    const poly *first = a[0], *second = a[1], *third = a[2];

    for (size_t i = 0; i < 16; i++)
        out->row[i] = row_dot((const vec16[]){first->row[i], second->row[i], third->row[i]}, m, i);
}

/* The same with a key's vector, which is decoded on the way. */
OUTLINE void key_dot(poly *out, const uint8_t *vector, const struct multiplier *m)
{
    for (size_t i = 0; i < 16; i++) {
        vec16 rows[RANK];

        UNROLL_VEC16
        for (size_t j = 0; j < RANK; j++)
            rows[j] = row_decode(vector, 16 * j + i, KEY_BITS);
        out->row[i] = row_dot(rows, m, i);
    }
}

/* t = A s + e. The noise is s and then e. */
OUTLINE void pke_generate(uint8_t *t, uint8_t *s, const struct matrix *a,
                          const struct noise noise[2 * RANK])
{
    struct multiplier by_s;
    poly p, e;

    for (size_t j = 0; j < RANK; j++) {
        poly_of_noise_ntt(&p, &noise[j]);
        multiplier_set(&by_s, j, &p);
        key_encode(s, j, &p);
    }
    for (size_t j = 0; j < RANK; j++) {
        matrix_dot(&p, a->entry[j], &by_s);
        poly_of_noise_ntt(&e, &noise[RANK + j]);
        for (size_t i = 0; i < 16; i++)
            p.row[i] = vec16_add(p.row[i], e.row[i]);
        key_encode(t, j, &p);
    }
}

enum { U_LEN = RANK * 32 * U_BITS };

/* u = A^T y + e1 and v = t . y + e2 + message. The noise is y, e1 and then e2. */
OUTLINE void pke_encrypt(uint8_t *ciphertext, const uint8_t *t, const struct matrix *transposed,
                         const uint8_t message[32], const struct noise noise[2 * RANK + 1])
{
    const struct noise *e1 = noise + RANK, *e2 = e1 + RANK;
    struct multiplier by_y;
    poly p;

    for (size_t j = 0; j < RANK; j++) {
        poly_of_noise_ntt(&p, &noise[j]);
        multiplier_set(&by_y, j, &p);
    }
    for (size_t j = 0; j < RANK; j++) {
        matrix_dot(&p, transposed->entry[j], &by_y);
        poly_inverse_ntt(&p);
        for (size_t i = 0; i < 16; i++)
            row_compress(ciphertext, 16 * j + i, vec16_add(p.row[i], row_of_noise(&e1[j], i)),
                         U_BITS);
    }
    key_dot(&p, t, &by_y);
    poly_inverse_ntt(&p);
    for (size_t i = 0; i < 16; i++) {
        const vec16 added =
            vec16_add(row_of_noise(e2, i), row_decompress(message, i, MESSAGE_BITS));

        row_compress(ciphertext + U_LEN, i, modq_reduce(vec16_add(p.row[i], added)), V_BITS);
    }
}

/* message = v - s . u */
OUTLINE void pke_decrypt(uint8_t message[32], const uint8_t *s, const uint8_t *ciphertext)
{
    struct multiplier by_u;
    poly p;

    for (size_t j = 0; j < RANK; j++) {
        for (size_t i = 0; i < 16; i++)
            p.row[i] = row_decompress(ciphertext, 16 * j + i, U_BITS);
        poly_ntt(&p);
        multiplier_set(&by_u, j, &p);
    }
    key_dot(&p, s, &by_u);
    poly_inverse_ntt(&p);
    for (size_t i = 0; i < 16; i++) {
        const vec16 v = row_decompress(ciphertext + U_LEN, i, V_BITS);

        row_compress(message, i, modq_reduce(vec16_sub(v, p.row[i])), MESSAGE_BITS);
    }
}

#endif
