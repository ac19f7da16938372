/* The ring Z_q[X] / (X^256 + 1): FIPS 203's number-theoretic transform, and products.
 *
 * A polynomial is a 16 by 16 matrix of coefficients, with a vector for each row. Butterflies 16 or
 * more coefficients apart join two rows. The others join two rows of the transposed matrix, so no
 * butterfly moves a lane.
 *
 * Sums are left unreduced while they fit. The proofs run this code on intervals to check that. */
#ifndef LATTICE_NTT_H
#define LATTICE_NTT_H

#include "lattice/modq.h"

enum { RANK = 3 };

typedef struct {
    vec16 row[16];
} poly;

/* The twiddle factors of one layer: a vector for each block of 2 * distance rows. */
typedef const int16_t (*twiddles)[16];

INLINE void ntt_layer(poly *p, size_t distance, twiddles zetas)
{
    UNROLL_VEC16
    for (size_t i = 0; i < 8; i++) {
        vec16 *low = &p->row[i / distance * 2 * distance + i % distance], *high = low + distance;
        const vec16 product = modq_mul(*high, vec16_load(zetas[i / distance]));

        *high = vec16_sub(*low, product);
        *low = vec16_add(*low, product);
    }
}

/* For coefficients whose size is below q. */
OUTLINE void poly_ntt(poly *p)
{
    ntt_layer(p, 8, zetas_128);
    ntt_layer(p, 4, zetas_64);
    ntt_layer(p, 2, zetas_32);
    ntt_layer(p, 1, zetas_16);
    vec16_transpose(p->row);
    ntt_layer(p, 8, zetas_8);
    ntt_layer(p, 4, zetas_4);
    ntt_layer(p, 2, zetas_2);
    vec16_transpose(p->row);
}

INLINE void inverse_layer(poly *p, size_t distance, twiddles zetas)
{
    UNROLL_VEC16
    for (size_t i = 0; i < 8; i++) {
        vec16 *low = &p->row[i / distance * 2 * distance + i % distance], *high = low + distance;
        const vec16 difference = vec16_sub(*low, *high);

        *low = vec16_add(*low, *high);
        *high = modq_mul(difference, vec16_load(zetas[i / distance]));
    }
}

/* For the results of row_dot(). Gives coefficients whose size is a little over q / 2.
 *
 * A row doubles with each sum, and shrinks with a product. The rows that take only sums for too
 * long are reduced on the way. */
OUTLINE void poly_inverse_ntt(poly *p)
{
    vec16_transpose(p->row);
    inverse_layer(p, 2, inverse_zetas_2);
    inverse_layer(p, 4, inverse_zetas_4);
    inverse_layer(p, 8, inverse_zetas_8);
    for (size_t i = 0; i < 4; i++)
        p->row[i] = modq_reduce(p->row[i]);
    vec16_transpose(p->row);
    inverse_layer(p, 1, inverse_zetas_16);
    inverse_layer(p, 2, inverse_zetas_32);
    inverse_layer(p, 4, inverse_zetas_64);
    p->row[0] = modq_reduce(p->row[0]);
    inverse_layer(p, 8, inverse_zetas_128);
    for (size_t i = 0; i < 16; i++)
        p->row[i] = modq_mul(p->row[i], vec16_of(R_OVER_128));
}

/* A vector of transformed polynomials, made ready to multiply several others.
 *
 * Coefficients 2i and 2i + 1 stand for b0 + b1 X modulo X^2 - gamma. The product with a0 + a1 X is
 * (a0, a1) . (b0, b1 gamma) + (a0, a1) . (b1, b0) X. These are the two right-hand pairs, times R.
 */
struct multiplier {
    vec16 even[16][RANK], odd[16][RANK];
};

/* Sets one polynomial of the vector, from any coefficients. */
OUTLINE void multiplier_set(struct multiplier *m, size_t index, const poly *b)
{
    for (size_t i = 0; i < 16; i++) {
        m->even[i][index] = modq_mul(b->row[i], vec16_load(one_and_gamma[i]));
        m->odd[i][index] = vec16_swap_pairs(modq_mul(b->row[i], vec16_of(R_SQUARED)));
    }
}

/* One row of the inner product of two transformed vectors, from that row of each polynomial in the
 * first. Its coefficients are in [0, 2^12). */
INLINE vec16 row_dot(const vec16 a[RANK], const struct multiplier *m, size_t row)
{
    vec16 low, high;

    vec16_dot(&low, &high, a, m->even[row], m->odd[row], RANK);
    return modq_reduce_wide(low, high);
}

#endif
