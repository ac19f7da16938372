/* Signing in one thread and in two that share a key, for two contenders. */
#include <pthread.h>
#include <sched.h>
#include <stdio.h>

#include "arguments.h"
#include "interleave.h"
#include "timer.h"

enum { CONTENDERS = 2, THREADS = 2 };

/* How long a thread signs: enough to hide the cost of starting it. */
static const double shift_ns = 8e6;

struct crew {
    const struct contender *contender;
    EVP_PKEY *key;
    size_t threads, signatures; /* the latter for each thread */
};

static void *work(void *state)
{
    const struct crew *crew = state;
    struct bytes signature;

    for (size_t i = 0; i < crew->signatures; i++)
        require(contender_sign(crew->contender, &signature, crew->key, i), "cannot sign");
    return NULL;
}

/* Gives each thread a CPU of its own, where there are enough. A scheduler may otherwise leave
 * threads this short-lived on the CPU that started them. */
static void start_pinned(pthread_t *thread, size_t index, struct crew *crew)
{
    cpu_set_t allowed, chosen;
    pthread_attr_t attributes;

    require(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "cannot list the CPUs");
    index %= (size_t)CPU_COUNT(&allowed);
    CPU_ZERO(&chosen);
    for (size_t cpu = 0, rank = 0; rank <= index; cpu++)
        if (CPU_ISSET(cpu, &allowed) && rank++ == index)
            CPU_SET(cpu, &chosen);
    require(pthread_attr_init(&attributes) == 0
                && pthread_attr_setaffinity_np(&attributes, sizeof chosen, &chosen) == 0
                && pthread_create(thread, &attributes, work, crew) == 0,
            "cannot start a thread");
    pthread_attr_destroy(&attributes);
}

static bool run_shift(void *state, size_t input)
{
    const size_t count = ((struct crew *)state)->threads;
    pthread_t threads[THREADS];

    (void)input;
    for (size_t i = 0; i < count; i++)
        start_pinned(&threads[i], i, state);
    for (size_t i = 0; i < count; i++)
        require(pthread_join(threads[i], NULL) == 0, "cannot join a thread");
    return true;
}

int main(int argc, char **argv)
{
    struct contender contenders[CONTENDERS];
    struct crew crews[CONTENDERS * THREADS];
    struct task tasks[COUNT(crews)];

    require(argc == 2 + CONTENDERS * CONTENDER_ARGUMENTS,
            "usage: bench_threaded_signing SECONDS CONTENDER CONTENDER");
    for (size_t c = 0; c < CONTENDERS; c++) {
        struct contender *contender = &contenders[c];

        *contender = contender_from(argv + 2 + c * CONTENDER_ARGUMENTS);

        EVP_PKEY *key = contender_generate(contender, NULL);

        require(key != NULL && timer_run(contender, 1, WORKLOAD_SIGN, shift_ns / 1e9),
                "cannot sign");
        for (size_t t = 0; t < THREADS; t++) {
            const size_t i = c * THREADS + t;

            crews[i] = (struct crew){contender, key, t + 1, 1 + (size_t)(shift_ns / contender->ns)};
            tasks[i] = (struct task){.call = run_shift, .state = &crews[i]};
        }
    }

    require(interleave(tasks, COUNT(tasks), number_from(argv[1])), "cannot sign");
    for (size_t i = 0; i < COUNT(tasks); i++)
        printf("{\"threads\": %zu, \"per_second\": %.0f}\n", crews[i].threads,
               (double)(crews[i].threads * crews[i].signatures) * 1e9 / tasks[i].ns);
    return 0;
}
