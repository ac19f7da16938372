/* The choice of back ends.
 *
 * Each algorithm is compiled for several, and its getter returns the best build that a set of them
 * allows. Plain C is always allowed. The core remembers no choice, so callers in one process may
 * choose differently. */
#ifndef FASTEC_BACKEND_H
#define FASTEC_BACKEND_H

#include "fastec/status.h"

typedef unsigned fastec_backends;

/* The back ends that this CPU runs: all for "auto", and otherwise none that ranks above the named
 * one for its kind of field. */
fastec_status fastec_backend_select(fastec_backends *out, const char *option);

#endif
