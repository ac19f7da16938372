/* Algorithm 3 of "Two is the fastest prime: lambda coordinates for binary elliptic curves": one
 * core doubles through the upper digits of a public scalar while another halves through the lower.
 * The module never starts a thread, so this stays outside it. */
#ifndef BASELINES_TWO_CORES_H
#define BASELINES_TWO_CORES_H

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "gls254/doubling_vartime.h"
#include "gls254/halving_vartime.h"

enum partner_state { PARTNER_IDLE, PARTNER_BUSY, PARTNER_DISMISSED };

/* The thread that halves. It spins between jobs, since waking it would cost more than a job. The
 * job and the result are its own while the state is PARTNER_BUSY, and the caller's otherwise. */
struct partner {
    pthread_t thread;
    atomic_int state;
    struct split_naf naf;
    size_t halvings;
    affine p;
    point result;
};

/* Returns the state that follows. It yields now and then, in case both threads share a core. */
INLINE int partner_wait_while(struct partner *partner, int state)
{
    for (unsigned spins = 1;; spins++) {
        int now = atomic_load_explicit(&partner->state, memory_order_acquire);

        if (now != state)
            return now;
        if (spins % (1 << 16) == 0)
            sched_yield();
    }
}

static void *partner_serve(void *argument)
{
    struct partner *partner = argument;

    while (partner_wait_while(partner, PARTNER_IDLE) == PARTNER_BUSY) {
        point result;

        halve_and_add_vartime(&result, &partner->naf, partner->halvings, &partner->p);
        partner->result = result;
        atomic_store_explicit(&partner->state, PARTNER_IDLE, memory_order_release);
    }
    return NULL;
}

INLINE bool partner_start(struct partner *partner)
{
    atomic_init(&partner->state, PARTNER_IDLE);
    return pthread_create(&partner->thread, NULL, partner_serve, partner) == 0;
}

INLINE void partner_stop(struct partner *partner)
{
    atomic_store(&partner->state, PARTNER_DISMISSED);
    pthread_join(partner->thread, NULL);
}

/* r = k * p, where the partner takes the lowest `halvings` of the NAF_DIGITS digits (the paper's
 * t). */
OUTLINE void multiply_on_two_cores_vartime(point *r, const scalar *k, const affine *p,
                                           struct partner *partner, size_t halvings)
{
    uint64_t multiples[HALVING_SUMS * PAIR_WORDS];
    struct split_naf naf;

    shifted_naf_vartime(&naf, k, halvings, HALVING_WIDTH);
    partner->naf = naf;
    partner->halvings = halvings;
    partner->p = *p;
    atomic_store_explicit(&partner->state, PARTNER_BUSY, memory_order_release);

    odd_multiples(multiples, HALVING_SUMS, p, 1);
    double_and_add_vartime(r, &(struct doubling_term){&naf, multiples}, 1, halvings);

    partner_wait_while(partner, PARTNER_BUSY);
    point_add_vartime(r, r, &partner->result);
}

#endif
