/* The choice of back end.
 *
 * A back end is the set of CPU features that the core may use. Each algorithm is compiled several
 * times, and its getter returns the fastest build that the set allows. The empty set is plain C.
 * The core remembers no choice, so callers in one process may choose differently. */
#ifndef FASTEC_BACKEND_H
#define FASTEC_BACKEND_H

#include "fastec/status.h"

enum {
    FASTEC_CPU_PCLMUL = 1 << 0,  /* with SSE4.1 */
    FASTEC_CPU_AVX2 = 1 << 1,    /* with BMI1 and BMI2 */
    FASTEC_CPU_ADX = 1 << 2,     /* adcx and adox */
    FASTEC_CPU_VPCLMUL = 1 << 3, /* on 256 bits */
    FASTEC_CPU_NEON = 1 << 4,
    FASTEC_CPU_PMULL = 1 << 5,
    FASTEC_CPU_IFMA = 1 << 6, /* with AVX-512 F, VL and DQ */
};

typedef unsigned fastec_features;

/* Resolves "auto", "portable", "pclmul", "vpclmul" or "pmull" for this CPU. */
fastec_status fastec_backend_select(fastec_features *out, const char *name);

#endif
