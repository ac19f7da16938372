#ifndef ARCH_CPU_H
#define ARCH_CPU_H

#include "fastec/backend.h"

/* What this CPU and its operating system support. */
fastec_features fastec_cpu_features(void);

/* Clears the scratch registers, if the compiler can. That includes the sixteen more of AVX-512,
 * which the C library's memcpy uses too, once fastec_cpu_features() has found them. */
void fastec_cpu_wipe_registers(void);

#endif
