/* The back ends, in the order of backends/ranking.cmake. Bit i of a set stands for entry i. */
#ifndef INSTANCES_RANKING_H
#define INSTANCES_RANKING_H

#include "backends/cpu.h"
#include "fastec/backend.h"

struct fastec_backend {
    const char *name;
    const char *option, *field; /* empty where it has none */
    fastec_features needs, slow_on;
};

/* Ends with a NULL name. */
extern const struct fastec_backend fastec_ranking[];

/* fastec_backend_select(), for a CPU with these features. */
fastec_status fastec_backend_select_for(fastec_backends *out, const char *option,
                                        fastec_features features);

/* The set of this one back end, or the empty set if the CPU cannot run it. */
fastec_backends fastec_backend_alone(const char *name);

#endif
