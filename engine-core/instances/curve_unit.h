/* What one build of a standard curve exports. */
#ifndef INSTANCES_CURVE_UNIT_H
#define INSTANCES_CURVE_UNIT_H

#include "fastec/curve.h"

/* Where a build lacks one of these, the nearest that it has stands in. */
struct curve_unit {
    struct fastec_curve table, wide /* the table on AVX-512 IFMA */, atomic;
};

static inline const struct fastec_curve *curve_unit_choose(const struct curve_unit *unit,
                                                           fastec_features features,
                                                           enum fastec_method method)
{
    if (method == FASTEC_ATOMIC)
        return &unit->atomic;
    return features & FASTEC_CPU_IFMA ? &unit->wide : &unit->table;
}

#endif
