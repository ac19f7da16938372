/* The default method of multiplication: the splitting table for the generator, and for other points
 * signed windows, or with AVX-512 IFMA a ladder. None needs blinding. */
#ifndef SCHEME_TABLE_METHOD_H
#define SCHEME_TABLE_METHOD_H

#include "fastec/source.h"
#include "weierstrass/fixed_base.h"
#include "weierstrass/joint_vartime.h"
#include "weierstrass/window.h"

#ifdef CURVE_QUAD_CLIMB
#include "weierstrass/ladder.h"
#endif

static fastec_status table_multiply_base(struct xyzz *r, const uint64_t *k,
                                         const struct fastec_source *blinding)
{
    (void)blinding;
    splitting_multiply(r, &CURVE_TABLE, k);
    return FASTEC_OK;
}

static fastec_status table_multiply(struct xyzz *r, const struct affine *p, const uint64_t *k,
                                    const struct fastec_source *blinding)
{
    struct jacobian product;

    (void)blinding;
    window_multiply(&product, p, k);
    jacobian_to_xyzz(r, &product);
    return FASTEC_OK;
}

#define table_multiply_vartime naf_multiply_vartime

#if defined(CURVE_QUAD_MULTIPLY) && defined(UNIT_ADX)
/* The same on a CPU that has AVX-512 IFMA too. */
static fastec_status wide_multiply_base(struct xyzz *r, const uint64_t *k,
                                        const struct fastec_source *blinding)
{
    (void)blinding;
    CURVE_QUAD_MULTIPLY((uint64_t *)r, k);
    return FASTEC_OK;
}

static fastec_status wide_multiply(struct xyzz *r, const struct affine *p, const uint64_t *k,
                                   const struct fastec_source *blinding)
{
    if (!ladder_takes_vartime(p))
        return table_multiply(r, p, k, blinding);
    ladder_multiply(r, p, k);
    return FASTEC_OK;
}

static void wide_multiply_vartime(struct xyzz *r, const struct affine *p, const uint64_t *k)
{
    (ladder_takes_vartime(p) ? ladder_multiply : naf_multiply_vartime)(r, p, k);
}
#endif

#endif
