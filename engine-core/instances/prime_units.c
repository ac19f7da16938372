/* Chooses among the builds of the prime-field units. */
#include "curves.h"
#include "fastec/dsa.h"
#include "fastec/exchange.h"
#include "instances/curve_unit.h"

#if defined(__x86_64__)
#define FAST_UNIT(name) fastec_##name##_adx
#define WIDE_UNIT(name) fastec_##name##_ifma
#define FAST_NEEDS (FASTEC_CPU_ADX | FASTEC_CPU_AVX2)
#elif defined(__aarch64__)
#define FAST_UNIT(name) fastec_##name##_neon
#define FAST_NEEDS FASTEC_CPU_NEON
#else
#define FAST_UNIT(name) fastec_##name##_portable
#define FAST_NEEDS 0
#endif

#ifndef WIDE_UNIT
#define WIDE_UNIT FAST_UNIT
#endif

/* The build lists instances/curves/ in FASTEC_CURVES, as CURVE(name) for each file. */
#define CURVE(name) extern const struct curve_unit fastec_##name##_portable, FAST_UNIT(name);
FASTEC_CURVES
#undef CURVE

extern const struct fastec_exchange fastec_eac331_portable, FAST_UNIT(eac331), WIDE_UNIT(eac331);
extern const struct fastec_exchange fastec_eac358_portable, FAST_UNIT(eac358), WIDE_UNIT(eac358);

static bool fast(fastec_features features)
{
    return (features & FAST_NEEDS) == FAST_NEEDS;
}

const struct fastec_curve *fastec_curve(size_t index, fastec_features features,
                                        enum fastec_method method)
{
#define CURVE(name) {&fastec_##name##_portable, &FAST_UNIT(name)},
    static const struct curve_unit *const curves[][2] = {FASTEC_CURVES};

    if (index >= sizeof curves / sizeof *curves)
        return NULL;
    return curve_unit_choose(curves[index][fast(features)], features, method);
}

const struct fastec_exchange *fastec_eac331(fastec_features features)
{
    if (!fast(features))
        return &fastec_eac331_portable;
    return features & FASTEC_CPU_IFMA ? &WIDE_UNIT(eac331) : &FAST_UNIT(eac331);
}

const struct fastec_exchange *fastec_eac358(fastec_features features)
{
    if (!fast(features))
        return &fastec_eac358_portable;
    return features & FASTEC_CPU_IFMA ? &WIDE_UNIT(eac358) : &FAST_UNIT(eac358);
}

const struct fastec_dsa *fastec_dsa(fastec_features features)
{
#ifdef WITH_DSA
    extern const struct fastec_dsa fastec_dsa_portable, FAST_UNIT(dsa);

    return fast(features) ? &FAST_UNIT(dsa) : &fastec_dsa_portable;
#else
    (void)features;
    return NULL;
#endif
}
