/* u G + v Q for public scalars: u G from the splitting table, and v Q by a windowed NAF, or on a
 * four-way field by the ladder, which is faster there though it is constant-time. Where a = 0, two
 * halves of v share their doublings, and that beats the ladder. */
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

#if CURVE_A_IS_ZERO

#include "scalar/glv.h"

enum { NAF_PARTS = 2, NAF_BITS = GLV_HALF_BITS };

/* Part 1 multiplies the point's image under the endomorphism. Returns the length of the longer. */
INLINE size_t naf_parts_vartime(int16_t digits[][NAF_BITS + 1], const scalar *k)
{
    struct half halves[NAF_PARTS];
    size_t longest = 0;

    glv_split(halves, k->w);
    for (size_t part = 0; part < NAF_PARTS; part++) {
        const mask negative = glv_take_sign(&halves[part]);
        const size_t count =
            naf_recode_vartime(digits[part], halves[part].w, NAF_BITS, NAF_WIDTH, negative);

        longest = count > longest ? count : longest;
    }
    return longest;
}

INLINE void naf_apply_unit_vartime(struct affine *point, size_t part)
{
    static const fe beta = GLV_BETA;

    if (part == 1)
        fe_mul(&point->x, &point->x, &beta);
}

#else

enum { NAF_PARTS = 1, NAF_BITS = FE_BITS };

#define naf_parts_vartime(digits, k) naf_recode_vartime((digits)[0], (k)->w, NAF_BITS, NAF_WIDTH, 0)
#define naf_apply_unit_vartime(point, part) ((void)0)

#endif

OUTLINE void naf_multiply_vartime(struct xyzz *r, const struct affine *q, const scalar *k)
{
    struct jacobian sum = {fe_one, fe_one, fe_zero};
    struct affine table[NAF_POINTS];
    int16_t digits[NAF_PARTS][NAF_BITS + 1];

    odd_multiples(table, NAF_POINTS, q);
    for (size_t i = naf_parts_vartime(digits, k); i-- > 0;) {
        jacobian_double(&sum, &sum);
        for (size_t part = 0; part < NAF_PARTS; part++) {
            const int digit = (int)digits[part][i];

            if (digit == 0)
                continue;

            struct affine point = table[abs(digit) / 2];

            naf_apply_unit_vartime(&point, part);
            if (digit < 0)
                fe_sub(&point.y, &fe_zero, &point.y);
            jacobian_add_complete_vartime(&sum, &point);
        }
    }
    jacobian_to_xyzz(r, &sum);
}

/* r = k q, for k in [1, n). */
INLINE void point_multiply_vartime(struct xyzz *r, const struct affine *q, const scalar *k)
{
    if (!CURVE_A_IS_ZERO && ladder_supports_vartime(q))
        ladder_multiply(r, q, k);
    else
        naf_multiply_vartime(r, q, k);
}

/* r += u G, for u in [0, n). Returns false if that is the identity. */
OUTLINE bool add_base_multiple_vartime(struct xyzz *r, const scalar *u)
{
    struct xyzz fixed;

    if (!splitting_multiply_vartime(&fixed, &CURVE_TABLE, u->w))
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
