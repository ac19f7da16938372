/* The formulas solve nothing, but reach the pairs through this header. */
#include "field/binary_pair.h"
