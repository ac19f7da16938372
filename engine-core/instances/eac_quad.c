/* The four-way source of an EAC curve's unit. */
#include "weierstrass/quad.h"

#if CURVE_IS_FOUR_WAY
#include "weierstrass/fixed_base_quad.h"
#endif
