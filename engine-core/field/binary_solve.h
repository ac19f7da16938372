/* Inverses and roots of quadratics in F(2^254), both by way of F(2^127). Constant-time. */
#ifndef FIELD_BINARY_SOLVE_H
#define FIELD_BINARY_SOLVE_H

#include "field/binary_matrix.h"

/* With a = x^(2^i - 1) and b = x^(2^j - 1), gives x^(2^(i+j) - 1) from the matrix that raises to
 * 2^j. */
INLINE fe fe_extend_ones(fe a, const struct fe_matrix *frobenius, fe b)
{
    return fe_mul_c0(fe_map_c0(frobenius, a), b);
}

/* x^(2^127 - 2) for x in F(2^127), after Itoh and Tsujii, by the chain 1, 2, 3, 6, 7, 14, 21, 42,
 * 63, 126. */
INLINE fe fe_invert_c0(fe x)
{
    fe ones3 = fe_mul_c0(fe_sqr(fe_mul_c0(fe_sqr(x), x)), x);
    fe ones6 = fe_mul_c0(fe_sqr(fe_sqr(fe_sqr(ones3))), ones3);
    fe ones7 = fe_mul_c0(fe_sqr(ones6), x);
    fe ones14 = fe_extend_ones(ones7, &fastec_f127_frobenius7, ones7);
    fe ones21 = fe_extend_ones(ones14, &fastec_f127_frobenius7, ones7);
    fe ones42 = fe_extend_ones(ones21, &fastec_f127_frobenius21, ones21);
    fe ones63 = fe_extend_ones(ones42, &fastec_f127_frobenius21, ones21);

    return fe_sqr(fe_extend_ones(ones63, &fastec_f127_frobenius63, ones63));
}

/* r = 1/a, or zero for zero: the conjugate over the norm. r may alias a. */
OUTLINE void fe_invert(fe *r, const fe *a)
{
    fe conjugate = fe_conjugate(*a);

    *r = fe_mul(conjugate, fe_invert_c0(fe_mul(*a, conjugate)));
}

/* H(a.c0), which has H^2 + H = a.c0 + Tr(a.c0). */
INLINE fe fe_half_trace_c0(fe a)
{
    return fe_map_c0(&fastec_f127_half_trace, a);
}

/* A root of x^2 + x = c, for c of trace 0; the other is x + 1. Coefficient by coefficient the
 * equation reads x1^2 + x1 = c1 and x0^2 + x0 = c0 + c1 + x1. Of the two choices of x1, one gives
 * that sum trace 0, and the same H serves for both. `half_trace` is any way to compute H. */
INLINE fe fe_solve_quadratic(fe c, fe half_trace(fe))
{
    fe x1 = half_trace(fe_c1(c));
    fe sum = fe_add(fe_conjugate(c), x1);

    x1.lo ^= fe_traces(sum);
    return fe_firsts(half_trace(sum), x1);
}

#endif
