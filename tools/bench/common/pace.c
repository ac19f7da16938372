/* Notes how fast the machine is while a program measures: report/pace.py says why.
 *
 * Between rounds it times a fixed piece of work that keeps every integer unit busy, and so slows
 * down when a neighbour shares the core. Like a batch it takes about a millisecond,
 * and the program ends by printing the best on standard error. */
#include <math.h>
#include <stdio.h>

#include "base/attributes.h"
#include "base/mask.h"
#include "interleave.h"

enum { CHAINS = 8, STEPS = 1000000 };

static double best_ns = INFINITY;

static void sample(void)
{
    const double start = now_ns();
    uint64_t chains[CHAINS] = {0};

    for (uint64_t step = 0; step < STEPS; step++) {
        UNROLL
        for (size_t i = 0; i < CHAINS; i++)
            chains[i] = opaque(chains[i] + step);
    }
    for (size_t i = 0; i < CHAINS; i++)
        __asm__ volatile("" : : "r"(chains[i]));
    best_ns = fmin(best_ns, now_ns() - start);
}

__attribute__((constructor)) static void begin(void)
{
    interleave_round = sample;
}

__attribute__((destructor)) static void report(void)
{
    if (isfinite(best_ns))
        (void)fprintf(stderr, "pace %.0f\n", best_ns);
}
