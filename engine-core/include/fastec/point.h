#ifndef FASTEC_POINT_H
#define FASTEC_POINT_H

#include <stdint.h>

/* A validated public key, in a layout that only the struct of operations that produced it can read.
 * It holds the two affine coordinates and nothing precomputed, and may be copied freely. */
struct fastec_point {
    uint64_t words[18];
};

#endif
