/* What one build of a standard curve exports. */
#ifndef INSTANCES_CURVE_UNIT_H
#define INSTANCES_CURVE_UNIT_H

#include "fastec/curve.h"

/* Where a build lacks one of these, the nearest that it has stands in. */
struct curve_unit {
    struct fastec_curve table, atomic;
    struct fastec_curve wide, wide_atomic; /* the same on a CPU with AVX-512 IFMA */
};

static inline const struct fastec_curve *curve_unit_choose(const struct curve_unit *unit,
                                                           fastec_features features,
                                                           enum fastec_method method)
{
    const bool wide = (features & FASTEC_CPU_IFMA) != 0;

    if (method == FASTEC_ATOMIC)
        return wide ? &unit->wide_atomic : &unit->atomic;
    return wide ? &unit->wide : &unit->table;
}

#endif
