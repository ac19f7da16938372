/* Right-to-left 2-GLV halve-and-add, for public scalars and points: section 4.3 of "Two is the
 * fastest prime". */
#ifndef GLS254_HALVING_VARTIME_H
#define GLS254_HALVING_VARTIME_H

#include "field/binary_vartime.h"
#include "gls254/naf_vartime.h"

enum { HALVING_WIDTH = 4, HALVING_SUMS = 1 << (HALVING_WIDTH - 2) };

/* An affine point that keeps x^2, so that a halving need not wait for the last one's square root.
 */
struct halvable {
    fe x, xx, lambda;
};

INLINE struct halvable halvable_from_affine(affine p)
{
    return (struct halvable){pair_left(p.xl), fe_sqr(pair_left(p.xl)), pair_right(p.xl)};
}

/* p = p/2: two half-traces, 1M and a square root, with no exception. With m = lambda'^2,
 *
 *     m^2 + m = x^2 + u + 1    lambda' = m + x + u    x'^2 = x(m + lambda + u + 1)
 *
 * Of the two roots m, the one that stays in the subgroup gives x' trace 1. */
INLINE void point_halve_vartime(struct halvable *p)
{
    const fe u_plus_1 = fe_small(1, 1);
    fe m = fe_solve_quadratic(fe_add(p->xx, u_plus_1), fe_half_trace_c0_vartime);
    fe xx = fe_mul(p->x, fe_add(m, fe_add(p->lambda, u_plus_1)));
    const limb traces = fe_traces(xx), wrong = limb_seconds(traces, traces) - 1;

    m.lo ^= wrong & limb_of(1, 0);
    p->xx = fe_add(xx, (fe){p->x.lo & wrong, p->x.hi & wrong});
    p->lambda = fe_add(fe_add(m, p->x), fe_small(0, 1));
    p->x = fe_sqrt_vartime(p->xx);
}

/* Recodes k * 2^shift, so that digit j stands for 2^(j - shift) in k. shift is at most 252. */
INLINE void shifted_naf_vartime(struct split_naf *naf, const scalar *k, size_t shift,
                                unsigned width)
{
    const scalar zero = {{0}};
    scalar shifted = zero;

    shifted.words[shift / 64] = (uint64_t)1 << shift % 64;
    scalar_mul_add(&shifted, &shifted, k, &zero);
    split_naf_vartime(naf, &shifted, width);
}

/* r = the sum over j < count of digit j times p/2^(count - j), for digits of HALVING_WIDTH. */
OUTLINE void halve_and_add_vartime(point *r, const struct split_naf *naf, size_t count,
                                   const affine *p)
{
    struct halvable half = halvable_from_affine(*p);
    point sums[HALVING_SUMS];

    for (size_t i = 0; i < HALVING_SUMS; i++)
        sums[i] = point_identity();
    for (size_t j = count; j-- > 0;) {
        point_halve_vartime(&half);
        for (size_t row = 0; row < 2; row++) {
            const int digit = (int)naf->digits[row][j];

            if (digit == 0)
                continue;

            affine addend =
                naf_apply_unit_vartime((affine){pair_of(half.x, half.lambda)}, row, digit);

            point_accumulate_vartime(&sums[naf_index_vartime(digit)], &addend);
        }
    }

    /* sum((2i + 1) * sums[i]), by Knuth's running sums. */
    *r = sums[HALVING_SUMS - 1];
    for (size_t i = HALVING_SUMS - 1; i-- > 0;) {
        point_add_vartime(&sums[i], &sums[i], &sums[i + 1]);
        if (i == 0)
            point_twice(r, r);
        point_add_vartime(r, r, &sums[i]);
    }
}

/* r = k * p */
INLINE void multiply_by_halving_vartime(point *r, const scalar *k, const affine *p)
{
    struct split_naf naf;

    shifted_naf_vartime(&naf, k, NAF_DIGITS, HALVING_WIDTH);
    halve_and_add_vartime(r, &naf, NAF_DIGITS, p);
}

#endif
