/* The multiplication of one curve's generator on AVX-512 IFMA, which that curve's other units call.
 * The build puts the curve's constants.h on the include path. */
#include "weierstrass/fixed_base_quad.h"

void CURVE_QUAD_MULTIPLY(uint64_t *xyzz, const uint64_t *k)
{
    quad_multiply_base(xyzz, &CURVE_TABLE, k);
}
