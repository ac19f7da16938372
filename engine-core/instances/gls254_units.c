/* Chooses the fastest build of GLS254 that a set of features allows. */
#include "instances/gls254_unit.h"

static const struct {
    fastec_features needs;
    const struct gls254_unit *unit;
} builds[] = {
#if defined(__x86_64__)
    {FASTEC_CPU_VPCLMUL | FASTEC_CPU_AVX2, &fastec_gls254_vpclmul},
    {FASTEC_CPU_PCLMUL | FASTEC_CPU_AVX2, &fastec_gls254_pclmul_avx2},
    {FASTEC_CPU_PCLMUL, &fastec_gls254_pclmul},
#elif defined(__aarch64__)
    {FASTEC_CPU_PMULL, &fastec_gls254_pmull},
#endif
    {0, &fastec_gls254_portable},
};

static const struct gls254_unit *choose(fastec_features features)
{
    size_t i = 0;

    while (builds[i].needs & ~features)
        i++;
    return builds[i].unit;
}

const struct fastec_exchange *fastec_gls254(fastec_features features)
{
    return &choose(features)->exchange;
}

const struct fastec_schnorr *fastec_gls254_schnorr(fastec_features features)
{
    return &choose(features)->schnorr;
}
