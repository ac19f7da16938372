/* F(2^254) = F(2^127)[u]/(u^2 + u + 1), over F(2^127) = F2[z]/(f) with f = z^127 + z^63 + 1.
 *
 * An element c0 + c1*u is any two limbs: each coefficient has 128 bits, and so two forms that
 * differ by f. Only fe_canonical chooses between them. Where limbs have two lanes, both hold the
 * same element. Everything is constant-time. */
#ifndef FIELD_BINARY_H
#define FIELD_BINARY_H

#include "base/mask.h"
#include "kernels/binary.h"

/* Without a carry-less multiplier, a product of elements is long enough to be worth a call. */
#if defined(BACKEND_HAS_BINARY) || defined(BACKEND_HAS_CLMUL)
#define FE_HAS_CLMUL 1
#define FE_PRODUCT INLINE
#else
#define FE_HAS_CLMUL 0
#define FE_PRODUCT OUTLINE
#endif

/* Words are c0 and then c1, each from its low word up. */
INLINE fe fe_from_words(const uint64_t words[4])
{
    return (fe){limb_of(words[0], words[2]), limb_of(words[1], words[3])};
}

/* c0 + c1*u for coefficients of one word. */
INLINE fe fe_small(uint64_t c0, uint64_t c1)
{
    return (fe){limb_of(c0, c1), limb_of(0, 0)};
}

/* The form of degree below 127. */
INLINE fe fe_canonical(fe a)
{
    limb excess = a.hi >> 63;

    return (fe){a.lo ^ excess ^ excess << 63, a.hi ^ excess << 63};
}

/* Writes the canonical form. */
INLINE void fe_to_words(uint64_t words[4], fe a)
{
    a = fe_canonical(a);
    words[0] = a.lo[0];
    words[1] = a.hi[0];
    words[2] = a.lo[1];
    words[3] = a.hi[1];
}

INLINE mask fe_is_zero(fe a)
{
    a = fe_canonical(a);

    limb any = a.lo | a.hi;

    return mask_is_zero(any[0] | any[1]);
}

/* when ? a : 0 */
INLINE fe fe_if(mask when, fe a)
{
    return (fe){a.lo & when, a.hi & when};
}

INLINE fe fe_add(fe a, fe b)
{
    return (fe){a.lo ^ b.lo, a.hi ^ b.hi};
}

/* when ? a : b */
INLINE fe fe_select(mask when, fe a, fe b)
{
    return fe_add(b, fe_if(when, fe_add(a, b)));
}

/* a.c0 + b.c0*u */
INLINE fe fe_firsts(fe a, fe b)
{
    return (fe){limb_firsts(a.lo, b.lo), limb_firsts(a.hi, b.hi)};
}

/* a.c1 + b.c1*u */
INLINE fe fe_seconds(fe a, fe b)
{
    return (fe){limb_seconds(a.lo, b.lo), limb_seconds(a.hi, b.hi)};
}

/* The coefficients, as elements of F(2^127). */
INLINE fe fe_c0(fe a)
{
    uint64_t zero = 0;

#ifdef FASTEC_TAINT
    /* Clang may otherwise choose an encoding of vmovq that Valgrind 3.19 cannot run. */
    zero = opaque(zero);
#endif
    return fe_firsts(a, (fe){limb_of(zero, zero), limb_of(zero, zero)});
}

INLINE fe fe_c1(fe a)
{
    return fe_seconds(a, fe_small(0, 0));
}

/* a^(2^127) = (c0 + c1) + c1*u */
INLINE fe fe_conjugate(fe a)
{
    return fe_add(a, fe_c1(a));
}

/* a*u = c1 + (c0 + c1)u */
INLINE fe fe_mul_u(fe a)
{
    return fe_add(fe_seconds(a, a), fe_firsts(fe_small(0, 0), a));
}

/* The traces over F2 of c0 and of c1, as the words 0 or 1. The trace of the whole element is that
 * of c1. Modulo this f, z^0 is the only power below z^127 that has trace 1. */
INLINE limb fe_traces(fe a)
{
    return fe_canonical(a).lo & 1;
}

/* Karatsuba over the limbs, and in kernel_mul over u: 9 products of words. */
FE_PRODUCT fe fe_mul(fe a, fe b)
{
    fe sums = fe_add(fe_firsts(a, b), fe_seconds(a, b));
    fe low = kernel_mul(a.lo, b.lo, sums.lo);
    fe high = kernel_mul(a.hi, b.hi, sums.hi);
    fe middle = kernel_mul(a.lo ^ a.hi, b.lo ^ b.hi, sums.lo ^ sums.hi);

    return kernel_reduce_mul(low, middle, high);
}

/* 4 products of words. */
FE_PRODUCT fe fe_sqr(fe a)
{
    fe low = kernel_sqr(a.lo);
    fe high = kernel_sqr(a.hi);

    return kernel_reduce_sqr(low, high);
}

/* a.c0 * b.c0, unreduced, with anything for c1. */
INLINE fe limb_mul_c0(limb a, limb b)
{
    limb product = clmul_firsts(a, b);

    return (fe){product, limb_seconds(product, product)};
}

/* a.c0 * b.c0, in F(2^127): 3 products of words. */
FE_PRODUCT fe fe_mul_c0(fe a, fe b)
{
    fe low = limb_mul_c0(a.lo, b.lo);
    fe high = limb_mul_c0(a.hi, b.hi);

    return fe_c0(kernel_reduce_mul(low, limb_mul_c0(a.lo ^ a.hi, b.lo ^ b.hi), high));
}

#endif
