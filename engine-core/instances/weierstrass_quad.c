/* The four-way source of a standard curve's unit. */
#include "weierstrass/quad.h"

#if CURVE_IS_FOUR_WAY
#include "weierstrass/fixed_base_quad.h"
#include "weierstrass/ladder_quad.h"
#endif
