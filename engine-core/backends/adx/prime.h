/* The kernels of backends/prime.h on mulx, adcx and adox. generate/kernels/adx.py writes them.
 *
 * They have their own calling convention, which avoids saving six registers in every
 * multiplication: pointers go in rdi, rsi, rcx and rbx, and only rbp and rsp survive. The compiler
 * cannot see the call, so a unit that includes this needs -mno-red-zone. */
#ifndef BACKENDS_ADX_PRIME_H
#define BACKENDS_ADX_PRIME_H

#include "backends/prime.h"

#define FE_IN_PLAIN_C false
#define KERNEL_CALL(name) "call " FE_KERNEL_PREFIX "_" name

/* Clang's static analyser does not count the memory clobber as a write. A real memory operand could
 * need a register, and none is left. */
#ifdef __clang_analyzer__
#define KERNEL_RESULT(r) "+D"(r), "=m"(*(r))
#else
#define KERNEL_RESULT(r) "+D"(r)
#endif

#define KERNEL_CLOBBERS                                                                            \
    "rax", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory"

INLINE void kernel_add(fe *r, const fe *a, const fe *b)
{
    __asm__ volatile(KERNEL_CALL("add")
                     : KERNEL_RESULT(r), "+S"(a), "+c"(b)
                     :
                     : "rbx", KERNEL_CLOBBERS);
}

INLINE void kernel_sub(fe *r, const fe *a, const fe *b)
{
    __asm__ volatile(KERNEL_CALL("sub")
                     : KERNEL_RESULT(r), "+S"(a), "+c"(b)
                     :
                     : "rbx", KERNEL_CLOBBERS);
}

INLINE void kernel_half(fe *r, const fe *a)
{
    __asm__ volatile(KERNEL_CALL("half")
                     : KERNEL_RESULT(r), "+S"(a)
                     :
                     : "rcx", "rbx", KERNEL_CLOBBERS);
}

INLINE void kernel_mul(fe *r, const fe *a, const fe *b)
{
    __asm__ volatile(KERNEL_CALL("mul")
                     : KERNEL_RESULT(r), "+S"(a), "+c"(b)
                     :
                     : "rbx", KERNEL_CLOBBERS);
}

INLINE void kernel_sqr(fe *r, const fe *a)
{
    __asm__ volatile(KERNEL_CALL("sqr")
                     : KERNEL_RESULT(r), "+S"(a)
                     :
                     : "rcx", "rbx", KERNEL_CLOBBERS);
}

INLINE void kernel_mul_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    __asm__ volatile(KERNEL_CALL("mul_sub")
                     : KERNEL_RESULT(r), "+S"(a), "+c"(b), "+b"(c)
                     :
                     : KERNEL_CLOBBERS);
}

INLINE void kernel_sqr_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    __asm__ volatile(KERNEL_CALL("sqr_sub")
                     : KERNEL_RESULT(r), "+S"(a), "+c"(b), "+b"(c)
                     :
                     : KERNEL_CLOBBERS);
}

#endif
