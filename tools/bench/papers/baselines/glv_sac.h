/* k P by two-dimensional GLV-SAC, in constant time: Algorithm 7 of "Euclidean addition
 * chains scalar multiplication on curves with efficient endomorphism". rival_curves.py writes
 * constants.h.
 *
 * The additions are incomplete, as in the paper. A random scalar will not meet an exception. */
#ifndef BASELINES_GLV_SAC_H
#define BASELINES_GLV_SAC_H

#include "baselines/glv_columns.h"
#include "weierstrass/coz.h"
#include "weierstrass/jacobian.h"

/* r = k p, for k in [1, n). The two stored points share a Z, which is left out until the end: they
 * are affine on an isomorphic curve, and no formula here reads b. */
OUTLINE void glv_sac_multiply(struct jacobian *r, const struct affine *p, const uint64_t *k)
{
    static const fe beta = GLV_BETA;
    struct half halves[2], minus, both;
    struct affine single = *p, sum = *p, entry;
    struct jacobian corrected;
    fe z;

    glv_split(halves, k);
    fe_mul(&sum.x, &sum.x, &beta);
    fe_negate_if(&single.y, glv_take_sign(&halves[0]));
    fe_negate_if(&sum.y, glv_take_sign(&halves[1]));
    glv_align(&minus, &both, halves);
    fe_sub(&z, &sum.x, &single.x);
    coz_add(&single, &sum);

    for (size_t i = GLV_COLUMNS; i-- > 0;) {
        fe_select(&entry.x, half_bit(&both, i), &sum.x, &single.x);
        fe_select(&entry.y, half_bit(&both, i), &sum.y, &single.y);
        fe_negate_if(&entry.y, half_bit(&minus, i));
        if (i == GLV_COLUMNS - 1) {
            jacobian_from_affine(r, &entry);
        } else {
            jacobian_double(r, r);
            jacobian_add_affine(r, r, &entry);
        }
    }

    fe_sub(&single.y, &fe_zero, &single.y);
    jacobian_add_affine(&corrected, r, &single);
    jacobian_copy_if(r, ~half_bit(&halves[0], 0), &corrected);
    fe_mul(&r->z, &r->z, &z);
}

#endif
