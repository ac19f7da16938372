/* The default method of multiplication: the splitting table for the generator, and signed windows
 * for other points. Neither needs blinding. */
#ifndef SCHEME_TABLE_METHOD_H
#define SCHEME_TABLE_METHOD_H

#include "fastec/source.h"
#include "weierstrass/fixed_base.h"
#include "weierstrass/window.h"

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

#ifdef UNIT_ADX
/* The same on a CPU that has AVX-512 IFMA too. */
static fastec_status wide_multiply_base(struct xyzz *r, const uint64_t *k,
                                        const struct fastec_source *blinding)
{
    (void)blinding;
    CURVE_QUAD_MULTIPLY((uint64_t *)r, k);
    return FASTEC_OK;
}

#define wide_multiply table_multiply
#endif

#endif
