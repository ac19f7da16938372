/* What the formulas take from field/binary.h, on the tape. Each lane of an element names a line in
 * its low limb, so that field/binary_pair.h moves lanes as it always does. */
#ifndef RECORDING_BINARY_H
#define RECORDING_BINARY_H

#include "backends/binary.h"
#include "base/mask.h"
#include "tape.h"

static inline size_t line_of(fe a, size_t lane)
{
    const uint64_t words[] = {a.lo[2 * lane], a.lo[2 * lane + 1]};

    return tape_line_of(words, 2);
}

static inline fe fe_small(uint64_t c0, uint64_t c1)
{
    return (fe){limb_of(c0, c1), limb_of(0, 0)};
}

static inline fe recorded(const char *operation, fe a, fe b)
{
    fe r = fe_small(0, TAPE_MARK);

    for (size_t lane = 0; lane < LIMB_LANES; lane++)
        r.lo[2 * lane] = tape_line("%s %zu %zu", operation, line_of(a, lane), line_of(b, lane));
    return r;
}

static inline fe take_element(void)
{
    return fe_small(tape_line("input"), TAPE_MARK);
}

/* A lone element must be the same in each lane. */
static inline void give_element(fe a)
{
    tape_line("output %zu %zu", line_of(a, 0), line_of(a, LIMB_LANES - 1));
}

static inline fe fe_add(fe a, fe b)
{
    return recorded("add", a, b);
}

static inline fe fe_mul(fe a, fe b)
{
    return recorded("mul", a, b);
}

static inline fe fe_sqr(fe a)
{
    return fe_mul(a, a);
}

static inline fe fe_mul_u(fe a)
{
    return fe_mul(a, fe_small(0, 1));
}

static inline fe fe_if(mask when, fe a)
{
    return when ? a : fe_small(0, 0);
}

static inline fe fe_select(mask when, fe a, fe b)
{
    return when ? a : b;
}

/* True of generic points. */
static inline mask fe_is_zero(fe a)
{
    (void)a;
    return 0;
}

/* No formula calls these, so they are not linked. */
fe fe_canonical(fe a);
fe fe_conjugate(fe a);
void fe_invert(fe *r, const fe *a);

#endif
