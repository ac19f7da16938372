/* The kernels of backends/prime.h, on the tape. The curve's constants are the real ones. */
#ifndef RECORDING_PRIME_H
#define RECORDING_PRIME_H

#include "backends/prime.h"
#include "tape.h"

static inline size_t line_of(const fe *a)
{
    return tape_line_of(a->w, FE_WORDS);
}

static inline fe element_at(size_t line)
{
    return (fe){{line, TAPE_MARK}};
}

static inline void take_elements(fe *r, size_t count)
{
    for (size_t i = 0; i < count; i++)
        r[i] = element_at(tape_line("input"));
}

static inline void give_elements(const fe *a, size_t count)
{
    for (size_t i = 0; i < count; i++)
        tape_line("output %zu", line_of(&a[i]));
}

static inline fe recorded(const char *operation, const fe *a, const fe *b)
{
    return element_at(tape_line("%s %zu %zu", operation, line_of(a), line_of(b)));
}

static inline void kernel_add(fe *r, const fe *a, const fe *b)
{
    *r = recorded("add", a, b);
}

static inline void kernel_sub(fe *r, const fe *a, const fe *b)
{
    *r = recorded("sub", a, b);
}

static inline void kernel_half(fe *r, const fe *a)
{
    *r = element_at(tape_line("half %zu", line_of(a)));
}

static inline void kernel_mul(fe *r, const fe *a, const fe *b)
{
    *r = recorded("mul", a, b);
}

static inline void kernel_sqr(fe *r, const fe *a)
{
    kernel_mul(r, a, a);
}

static inline void kernel_mul_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    const fe product = recorded("mul", a, b);

    kernel_sub(r, &product, c);
}

static inline void kernel_sqr_sub(fe *r, const fe *a, const fe *b, const fe *c)
{
    const fe sum = recorded("add", b, c);

    kernel_mul_sub(r, a, a, &sum);
}

#endif
