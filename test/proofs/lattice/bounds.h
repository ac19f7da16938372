/* The ranges of the results of lattice/modq.h. every_input.c shows that they hold, and
 * recording/lattice/modq.h relies on them. */
#ifndef PROOFS_LATTICE_BOUNDS_H
#define PROOFS_LATTICE_BOUNDS_H

#include "constants.h"

/* How far modq_reduce_wide() is from its upper half. */
enum { REDUCTION_MAX = Q / 2 + 1 };

/* The size of modq_mul(), from those of its operands. */
static inline int product_max(int a, int b)
{
    return (a * b >> 16) + REDUCTION_MAX;
}

#endif
