/* The methods that chains.c times. Each goes from a private key and a validated point to a secret,
 * with its divisions. */
#ifndef BENCH_RIVALS_H
#define BENCH_RIVALS_H

#include "interleave.h"

struct rival {
    const char *method, *kernels;
    int level, bits;
    struct task task;       /* fails on a wrong secret */
    void (*run_once)(void); /* for measuring the stack, or NULL */
};

/* For a constructor. `enter` is called once the CPU is known to run it. */
void rival_announce(void (*enter)(void));

void rival_enter(struct rival rival);

#endif
