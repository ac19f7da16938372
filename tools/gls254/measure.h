/* Between the program that prints Table 8 and its units, one for each build of GLS254. */
#ifndef TOOLS_GLS254_MEASURE_H
#define TOOLS_GLS254_MEASURE_H

#include <stdbool.h>
#include <stddef.h>

enum { METHODS = 4 };

/* One method of computing k * P, from an affine point to an affine point. */
struct row {
    const char *method;
    bool constant_time;
    int cores;
    size_t halvings; /* on the second core */
    size_t bytes;    /* of the constant tables and the stored points */
    double nanoseconds;
};

/* Fills the rows. Returns NULL, or else what went wrong. */
typedef const char *measure_fn(struct row rows[METHODS]);

measure_fn measure_portable, measure_pclmul, measure_pclmul_avx2, measure_vpclmul, measure_pmull;

#endif
