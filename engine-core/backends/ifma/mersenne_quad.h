/* The pseudo-Mersenne field of backends/quad.h. Limbs of 51 bits carry faster than limbs of 52, but
 * suit only a p whose length they divide. */
#ifndef BACKENDS_IFMA_MERSENNE_QUAD_H
#define BACKENDS_IFMA_MERSENNE_QUAD_H

#include "constants.h"

#if FE_BITS % 51 == 0
#include "backends/ifma/mersenne51.h"
#else
#include "backends/ifma/mersenne52.h"
#endif

#endif
