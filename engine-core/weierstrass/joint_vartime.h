/* u G + v Q for public scalars: u G from the splitting table, and v Q by a windowed NAF, or on a
 * four-way field by the ladder, which is faster there though it is constant-time. */
#ifndef WEIERSTRASS_JOINT_VARTIME_H
#define WEIERSTRASS_JOINT_VARTIME_H

#include <stdlib.h>

#include "scalar/naf_vartime.h"
#include "weierstrass/fixed_base.h"
#include "weierstrass/ladder.h"
#include "weierstrass/window.h"

#include "splitting/evaluate_vartime.h"

enum { NAF_WIDTH = FE_BITS > 256 ? 6 : 5, NAF_POINTS = 1 << (NAF_WIDTH - 2) };

/* r += q, for any r. */
static void jacobian_add_complete_vartime(struct jacobian *r, const struct affine *q)
{
    if (fe_is_zero(&r->z)) {
        jacobian_from_affine(r, q);
        return;
    }
    jacobian_add_affine(r, r, q);
    if (jacobian_met_equal(r)) {
        jacobian_from_affine(r, q);
        jacobian_double(r, r);
    }
}

OUTLINE void naf_multiply_vartime(struct xyzz *r, const struct affine *q, const scalar *k)
{
    struct jacobian sum = {fe_one, fe_one, fe_zero};
    struct affine table[NAF_POINTS];
    int8_t digits[FE_BITS + 1];
    size_t count = naf_recode_vartime(digits, k->w, FE_BITS, NAF_WIDTH);

    odd_multiples(table, NAF_POINTS, q);
    while (count-- > 0) {
        jacobian_double(&sum, &sum);
        if (digits[count] == 0)
            continue;

        struct affine point = table[abs(digits[count]) / 2];

        if (digits[count] < 0)
            fe_sub(&point.y, &fe_zero, &point.y);
        jacobian_add_complete_vartime(&sum, &point);
    }
    jacobian_to_xyzz(r, &sum);
}

/* r = k q, for k in [1, n). */
INLINE void point_multiply_vartime(struct xyzz *r, const struct affine *q, const scalar *k)
{
    if (ladder_takes_vartime(q))
        ladder_multiply(r, q, k);
    else
        naf_multiply_vartime(r, q, k);
}

/* r += u G, for u in [0, n). Returns false if that is the identity. */
OUTLINE bool add_base_multiple_vartime(struct xyzz *r, const scalar *u)
{
    struct xyzz fixed;

    if (splitting_multiply_vartime(&fixed, &CURVE_TABLE, u->w))
        return true;
    xyzz_add(r, r, &fixed);
    if (!fe_is_zero(&r->zz))
        return true;
    if (!fe_is_zero(&r->x))
        return false;
    xyzz_double(r, &fixed);
    return true;
}

#endif
