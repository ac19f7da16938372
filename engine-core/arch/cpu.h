#ifndef ARCH_CPU_H
#define ARCH_CPU_H

#include "fastec/backend.h"

/* What this CPU and its operating system support. */
fastec_features fastec_cpu_features(void);

/* Clears the vector registers that the compiler does not know of: the sixteen more of AVX-512,
 * which the C library's memcpy uses too. Does nothing before fastec_cpu_features() has found them.
 */
void fastec_cpu_wipe_registers(void);

#endif
