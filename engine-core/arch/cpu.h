#ifndef ARCH_CPU_H
#define ARCH_CPU_H

#include "fastec/backend.h"

/* What this CPU and its operating system support. */
fastec_features fastec_cpu_features(void);

#endif
