/* The kernels of backends/binary.h for PCLMULQDQ and VPCLMULQDQ. portable/binary.h derives the
 * formulas.
 *
 * Each kernel is written once, in three-operand form with the destination first, and expands for
 * SSE, for VEX on 128 bits or for VEX on 256. SSE has two operands, so a destination may be the
 * first source but not the second alone. */
#ifndef BACKENDS_PCLMUL_BINARY_H
#define BACKENDS_PCLMUL_BINARY_H

#include "backends/binary.h"

/* clang-format off */
#ifdef __AVX__
#define OP(op, d, a, b)       "v" #op " %[" #b "], %[" #a "], %[" #d "]\n\t"
#define SHIFT(d, a, count)    "vpsrlq $" #count ", %[" #a "], %[" #d "]\n\t"
#else
#define MOVE(d, a)            ".ifnc " #d "," #a "\n\tmovdqa %[" #a "], %[" #d "]\n\t.endif\n\t"
#define OP(op, d, a, b)       MOVE(d, a) #op " %[" #b "], %[" #d "]\n\t"
#define SHIFT(d, a, count)    MOVE(d, a) "psrlq $" #count ", %[" #d "]\n\t"
#endif

#if LIMB_LANES == 2 && defined(FASTEC_EMULATED)
/* The 256-bit product, emulated by one for each lane. */
#define CLMUL(words, d, a, b) "vextracti128 $1, %[" #a "], %%xmm14\n\t"                            \
                              "vextracti128 $1, %[" #b "], %%xmm15\n\t"                            \
                              "vpclmulqdq $" #words ", %%xmm15, %%xmm14, %%xmm14\n\t"              \
                              "vpclmulqdq $" #words ", %x[" #b "], %x[" #a "], %x[" #d "]\n\t"     \
                              "vinserti128 $1, %%xmm14, %[" #d "], %[" #d "]\n\t"
#define CLMUL_CLOBBERS        "xmm14", "xmm15"
#elif defined(__AVX__)
#define CLMUL(words, d, a, b) "vpclmulqdq $" #words ", %[" #b "], %[" #a "], %[" #d "]\n\t"
#define CLMUL_CLOBBERS
#else
#define CLMUL(words, d, a, b) MOVE(d, a) "pclmulqdq $" #words ", %[" #b "], %[" #d "]\n\t"
#define CLMUL_CLOBBERS
#endif

/* The product of the first words of a and b, as its low word and its high word. */
INLINE limb clmul_firsts(limb a, limb b)
{
    limb r;

    __asm__(CLMUL(0x00, r, a, b)
            : [r] "=&x"(r) : [a] "x"(a), [b] "x"(b) : CLMUL_CLOBBERS);
    return r;
}

/* a * b, unreduced, given sums = (a0 + a1, b0 + b1). */
INLINE fe kernel_mul(limb a, limb b, limb sums)
{
    limb lo, hi, c1;

    __asm__(CLMUL(0x00,    lo, a, b)
            CLMUL(0x11,    hi, a, b)
            CLMUL(0x01,    c1, sums, sums)
            OP(pxor,       hi, hi, lo)      /* c0 = a0*b0 + a1*b1 */
            OP(pxor,       c1, c1, lo)      /* c1 = a0*b0 + (a0 + a1)(b0 + b1) */
            OP(punpcklqdq, lo, hi, c1)
            OP(punpckhqdq, hi, hi, c1)
            : [lo] "=&x"(lo), [hi] "=&x"(hi), [c1] "=&x"(c1)
            : [a] "x"(a), [b] "x"(b), [sums] "x"(sums) : CLMUL_CLOBBERS);
    return (fe){lo, hi};
}

/* a^2, unreduced. */
INLINE fe kernel_sqr(limb a)
{
    limb lo, hi, c1;

    __asm__(CLMUL(0x00,    hi, a, a)
            CLMUL(0x11,    c1, a, a)
            OP(pxor,       hi, hi, c1)      /* c0 = a0^2 + a1^2 */
            OP(punpcklqdq, lo, hi, c1)
            OP(punpckhqdq, hi, hi, c1)
            : [lo] "=&x"(lo), [hi] "=&x"(hi), [c1] "=&x"(c1) : [a] "x"(a) : CLMUL_CLOBBERS);
    return (fe){lo, hi};
}

/* l + (l + m + h) z^64 + h z^128 modulo z^128 + z^64 + z, for any three products of limbs. */
INLINE fe kernel_reduce_mul(fe l, fe m, fe h)
{
    __asm__(OP(pxor,  top, top, l1)
            OP(paddq, hi, hi, hi)
            OP(pxor,  hi, hi, lo)
            OP(pxor,  top, top, m1)         /* top = l.hi + h.lo + m.hi */
            OP(pxor,  hi, hi, m0)
            OP(pxor,  hi, hi, m1)
            SHIFT(    m1, top, 63)
            OP(paddq, top, top, top)
            OP(pxor,  hi, hi, m1)           /* hi = l.lo + m.lo + m.hi + z*h.hi + top/z^63 */
            OP(pxor,  lo, lo, top)          /* lo = l.lo + z*top */
            : [lo] "+&x"(l.lo), [hi] "+&x"(h.hi), [top] "+&x"(h.lo), [m1] "+&x"(m.hi)
            : [l1] "x"(l.hi), [m0] "x"(m.lo));
    return (fe){l.lo, h.hi};
}

/* l + h z^128 modulo z^128 + z^64 + z, for any two squares of limbs. */
INLINE fe kernel_reduce_sqr(fe l, fe h)
{
    __asm__(OP(pxor,  top, top, h1)         /* top = h.lo + h.hi */
            OP(paddq, h1, h1, h1)
            OP(pxor,  hi, hi, top)
            OP(paddq, top, top, top)
            OP(pxor,  hi, hi, h1)           /* hi = l.hi + top + z*h.hi */
            OP(pxor,  lo, lo, top)          /* lo = l.lo + z*top */
            : [lo] "+&x"(l.lo), [hi] "+&x"(l.hi), [top] "+&x"(h.lo), [h1] "+&x"(h.hi));
    return l;
}
/* clang-format on */

#endif
