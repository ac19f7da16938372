/* F(2^254) on one back end. */
#include "field/binary.h"
#include "instance.h"

#define INSTANCE_TARGET

TERMS(shape, LIMB_LANES);

#define UNARY(kernel)                                                                              \
    INSTANCE(kernel, fe *r, const fe *a)                                                           \
    {                                                                                              \
        *r = kernel(*a);                                                                           \
    }
#define BINARY(kernel)                                                                             \
    INSTANCE(kernel, fe *r, const fe *a, const fe *b)                                              \
    {                                                                                              \
        *r = kernel(*a, *b);                                                                       \
    }

BINARY(fe_mul)
BINARY(fe_mul_c0)
UNARY(fe_sqr)
UNARY(fe_mul_u)
UNARY(fe_conjugate)
UNARY(fe_canonical)
