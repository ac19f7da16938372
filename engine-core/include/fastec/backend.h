/* The choice of back ends.
 *
 * Each algorithm is compiled for several, and its getter returns the best of those in the set that
 * it is given. Plain C is always allowed. The core remembers no choice, so callers in one process
 * may choose differently. */
#ifndef FASTEC_BACKEND_H
#define FASTEC_BACKEND_H

#include "fastec/status.h"

typedef unsigned fastec_backends;

/* The set of back ends that this CPU runs well. An option other than "auto" names one that it can
 * run, and leaves out those that rank above it for the same kind of field, binary or prime. */
fastec_status fastec_backend_select(fastec_backends *out, const char *option);

#endif
