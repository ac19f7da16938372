/* k P by two-dimensional GLV-SAC, in constant time: Algorithms 7 and 8 of "Euclidean addition
 * chains scalar multiplication on curves with efficient endomorphism". glv_curve.py writes
 * constants.h.
 *
 * The additions are incomplete, as in the paper. A random scalar will not meet an exception. */
#ifndef BASELINES_GLV_SAC_H
#define BASELINES_GLV_SAC_H

#include "scalar/glv.h"
#include "weierstrass/coz.h"
#include "weierstrass/jacobian.h"

enum { HALF_WORDS = GLV_HALF_WORDS, GLV_COLUMNS = GLV_HALF_BITS + 1 };

/* Column i is -1 where `minus` has a bit and +1 elsewhere, which spells the first half with its
 * lowest bit set. The second half is the sum of the columns in `both`; since that sum is
 * (both ^ minus) - minus, one addition replaces the paper's loop. */
INLINE void glv_align(struct half *minus, struct half *both, const struct half halves[2])
{
    struct half below_top = {{0}};

    words_insert(below_top.w, GLV_HALF_BITS, 1, HALF_WORDS);
    words_sub(below_top.w, below_top.w, (struct half){{1}}.w, HALF_WORDS);
    words_shift_right(minus->w, halves[0].w, 1, HALF_WORDS);
    for (size_t i = 0; i < HALF_WORDS; i++)
        minus->w[i] ^= below_top.w[i];
    words_add(both->w, halves[1].w, minus->w, HALF_WORDS);
    for (size_t i = 0; i < HALF_WORDS; i++)
        both->w[i] ^= minus->w[i];
}

INLINE mask half_bit(const struct half *half, size_t i)
{
    return mask_from_bit(half->w[i / 64] >> i % 64 & 1);
}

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
