#include "welch.h"

#include <math.h>
#include <stdlib.h>

struct moments {
    double count, mean, squares;
};

static void add(struct moments *m, double x)
{
    const double step = x - m->mean;

    m->mean += step / ++m->count;
    m->squares += step * (x - m->mean);
}

static double variance_of_mean(const struct moments *m)
{
    return m->squares / (m->count - 1) / m->count;
}

static int by_time(const void *a, const void *b)
{
    const double x = ((const struct sample *)a)->nanoseconds;
    const double y = ((const struct sample *)b)->nanoseconds;

    return (x > y) - (x < y);
}

/* Subtracts the median, and returns it. */
static double centre(struct sample *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, by_time);

    const double median = samples[count / 2].nanoseconds;

    for (size_t i = 0; i < count; i++)
        samples[i].nanoseconds -= median;
    return median;
}

struct verdict welch_cropped(struct sample *samples, size_t count, size_t batch)
{
    static const size_t percentiles[] = {10, 25, 50, 75, 90, 99, 100};
    struct moments classes[2] = {{0, 0, 0}, {0, 0, 0}};
    struct verdict verdict = {0, 0, 0};
    size_t used = 0;

    for (size_t i = 0; i < count; i += batch)
        verdict.median += centre(samples + i, batch) * (double)batch / (double)count;
    qsort(samples, count, sizeof *samples, by_time);
    for (size_t i = 0; i < sizeof percentiles / sizeof *percentiles; i++) {
        const double limit = samples[(count - 1) * percentiles[i] / 100].nanoseconds;

        for (; used < count && samples[used].nanoseconds <= limit; used++)
            add(&classes[samples[used].class], samples[used].nanoseconds);

        const double difference = classes[0].mean - classes[1].mean;
        const double t =
            difference / sqrt(variance_of_mean(&classes[0]) + variance_of_mean(&classes[1]));

        /* A crop that leaves a class empty gives no number, and fails this comparison. */
        if (fabs(t) > fabs(verdict.t))
            verdict = (struct verdict){verdict.median, t, difference};
    }
    return verdict;
}
