#include "interleave.h"

#include <math.h>
#include <time.h>

static const double batch_ns = 1e6;

void (*interleave_round)(void);

double now_ns(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The batch's size comes from the best time so far, so the first batch is a single call. */
static bool run_batch(struct task *task)
{
    const size_t batch = 1 + (size_t)(batch_ns / task->ns);
    const double start = now_ns();

    for (size_t i = 0; i < batch; i++)
        if (!task->call(task->state, task->calls++ % TASK_INPUTS))
            return false;

    const double ns = (now_ns() - start) / (double)batch;

    if (ns > 0 && ns < task->ns)
        task->ns = ns;
    return true;
}

bool interleave(struct task *tasks, size_t count, double seconds)
{
    const double end = now_ns() + seconds * 1e9;

    for (size_t i = 0; i < count; i++)
        tasks[i].ns = INFINITY;
    do {
        if (interleave_round != NULL)
            interleave_round();
        for (size_t i = 0; i < count; i++)
            if (!run_batch(&tasks[i]))
                return false;
    } while (now_ns() < end);
    return true;
}
