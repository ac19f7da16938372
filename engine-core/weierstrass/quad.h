/* What instances/FAMILY_quad.c exports to instances/FAMILY_unit.c. Field elements are passed as the
 * words of field/prime.h, since each of the two has its own `fe`. */
#ifndef WEIERSTRASS_QUAD_H
#define WEIERSTRASS_QUAD_H

#include "base/attributes.h"
#include "constants.h"

/* The generator leaves QUAD_LIMBS out without tables, and for a prime that the field's bounds do
 * not cover. */
#if defined(BACKEND_HAS_MONTGOMERY_QUAD) && defined(QUAD_LIMBS)
#define CURVE_IS_FOUR_WAY 1
#else
#define CURVE_IS_FOUR_WAY 0
#endif

#define quad_multiply_base UNIT_NAME(multiply_base)
#define quad_ladder UNIT_NAME(climb)

/* Writes k G as a struct xyzz, from CURVE_TABLE. k must not be zero. */
void quad_multiply_base(uint64_t *r, const uint64_t *k);

/* Takes the FE_BITS steps of weierstrass/ladder.h, exchanging Q and R before those whose bit of
 * `swaps` is set, from the top. `state` is (0, XR, YQ, YR) on entry, and (XS, XT, YS, M) after. */
void quad_ladder(uint64_t *state, const uint64_t *swaps);

#endif
