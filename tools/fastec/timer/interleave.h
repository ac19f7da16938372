/* Times several tasks against each other.
 *
 * They take turns in batches of about a millisecond, so that a change in the machine's speed
 * affects all equally. A task's result is its fastest batch. */
#ifndef TIMER_INTERLEAVE_H
#define TIMER_INTERLEAVE_H

#include <stdbool.h>
#include <stddef.h>

/* How many inputs a task rotates through: too many for a branch predictor to learn. */
enum { TASK_INPUTS = 64 };

struct task {
    /* One operation, on an input below TASK_INPUTS. Returns false on failure. */
    bool (*call)(void *state, size_t input);
    void *state;
    size_t calls; /* made so far */
    double ns;    /* the result, per call */
};

double now_ns(void);

/* If set, is called before each round. */
extern void (*interleave_round)(void);

/* Takes about `seconds` in all, and at least one round. Fails if any call does. */
bool interleave(struct task *tasks, size_t count, double seconds);

#endif
