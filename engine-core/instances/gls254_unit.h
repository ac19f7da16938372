/* The builds of GLS254, one for each back end. */
#ifndef INSTANCES_GLS254_UNIT_H
#define INSTANCES_GLS254_UNIT_H

#include "fastec/exchange.h"
#include "fastec/schnorr.h"

struct gls254_unit {
    struct fastec_exchange exchange;
    struct fastec_schnorr schnorr;
};

extern const struct gls254_unit fastec_gls254_portable, fastec_gls254_pclmul,
    fastec_gls254_pclmul_avx2, fastec_gls254_vpclmul, fastec_gls254_pmull;

#endif
