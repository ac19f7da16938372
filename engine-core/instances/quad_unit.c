/* One curve's multiplications on AVX-512 IFMA, which that curve's other units call. The build puts
 * the curve's constants.h on the include path. */
#include "constants.h"

/* The generator leaves this out for a prime that the four-way field does not cover. */
#ifdef CURVE_QUAD_MULTIPLY
#include "weierstrass/fixed_base_quad.h"
#include "weierstrass/ladder_quad.h"

void CURVE_QUAD_MULTIPLY(uint64_t *xyzz, const uint64_t *k)
{
    quad_multiply_base(xyzz, &CURVE_TABLE, k);
}

#ifdef CURVE_QUAD_CLIMB
void CURVE_QUAD_CLIMB(uint64_t *state, const uint64_t *swaps)
{
    quad_climb(state, swaps);
}
#endif
#endif
