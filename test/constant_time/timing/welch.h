/* Welch's t-test on the times of two classes of input. */
#ifndef TIMING_WELCH_H
#define TIMING_WELCH_H

#include <stddef.h>

struct sample {
    double nanoseconds;
    int class; /* 0 or 1 */
};

struct verdict {
    double median;        /* of a batch, on average */
    double t, difference; /* of class 0's mean over class 1's */
};

/* The machine's speed drifts, so each time is taken from the median of its batch; `batch` divides
 * `count`. Interruptions add a long tail that hides small differences, so the test is also run on
 * the samples below several percentiles, and the largest |t| counts. Changes the samples. */
struct verdict welch_cropped(struct sample *samples, size_t count, size_t batch);

#endif
