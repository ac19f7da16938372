#ifndef FASTEC_POINT_H
#define FASTEC_POINT_H

#include <stdint.h>

/* A validated public key, in the layout of the table of operations that produced it. It holds the
 * two affine coordinates and nothing precomputed, and may be copied freely. */
struct fastec_point {
    uint64_t words[18];
};

#endif
