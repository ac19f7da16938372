/* The kernels of backends/prime.h on GMP's integers, with its general division: the setting in
 * which the EAC papers claim to win. For a pseudo-Mersenne p, whose elements are held as they are.
 * Not constant-time. */
#ifndef BASELINES_GMP_PRIME_H
#define BASELINES_GMP_PRIME_H

#include <gmp.h>

#include "backends/prime.h"

#define KERNELS_ARE_GMP

/* Grows once, and is then reused. */
static mpz_t gmp_result;

#define GMP_VIEW(words) mpz_roinit_n((mpz_t){0}, (const mp_limb_t *)(words), FE_WORDS)
#define GMP_P GMP_VIEW(field_modulus.value)

__attribute__((constructor)) static void gmp_prepare(void)
{
    mpz_init(gmp_result);
}

INLINE void gmp_finish(fe *r)
{
    for (size_t i = 0; i < FE_WORDS; i++)
        r->w[i] = mpz_getlimbn(gmp_result, (mp_size_t)i);
}

OUTLINE void kernel_add(fe *r, const fe *a, const fe *b)
{
    mpz_add(gmp_result, GMP_VIEW(a->w), GMP_VIEW(b->w));
    if (mpz_cmp(gmp_result, GMP_P) >= 0)
        mpz_sub(gmp_result, gmp_result, GMP_P);
    gmp_finish(r);
}

OUTLINE void kernel_sub(fe *r, const fe *a, const fe *b)
{
    mpz_sub(gmp_result, GMP_VIEW(a->w), GMP_VIEW(b->w));
    if (mpz_sgn(gmp_result) < 0)
        mpz_add(gmp_result, gmp_result, GMP_P);
    gmp_finish(r);
}

OUTLINE void kernel_half(fe *r, const fe *a)
{
    mpz_add(gmp_result, GMP_VIEW(a->w), a->w[0] % 2 ? GMP_P : GMP_VIEW((fe){{0}}.w));
    mpz_tdiv_q_2exp(gmp_result, gmp_result, 1);
    gmp_finish(r);
}

OUTLINE void kernel_mul(fe *r, const fe *a, const fe *b)
{
    mpz_mul(gmp_result, GMP_VIEW(a->w), GMP_VIEW(b->w));
    mpz_tdiv_r(gmp_result, gmp_result, GMP_P);
    gmp_finish(r);
}

/* GMP sees that the operands share their limbs, and squares. */
INLINE void kernel_sqr(fe *r, const fe *a)
{
    kernel_mul(r, a, a);
}

INLINE void kernel_mul_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    fe product;

    kernel_mul(&product, a, b);
    kernel_sub(r, &product, c);
}

INLINE void kernel_sqr_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    fe sum;

    kernel_add(&sum, b, c);
    kernel_mul_sub(r, a, a, &sum);
}

#endif
