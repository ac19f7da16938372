#ifndef ARCH_CPU_H
#define ARCH_CPU_H

#include "fastec/backend.h"

/* What this CPU and its operating system support. */
fastec_features fastec_cpu_features(void);

/* Clears the scratch registers, if the compiler can. That includes what AVX and AVX-512 add, which
 * the C library's memcpy uses too, once fastec_cpu_features() has found them. */
void fastec_cpu_wipe_registers(void);

#endif
