/* The methods of a plot of time against table size. */
#ifndef BENCH_SAMPLES_H
#define BENCH_SAMPLES_H

#include <stdint.h>
#include <stdio.h>

#include "interleave.h"
#include "support.h"

enum { SAMPLES_MAX = 160 };

struct sample {
    const char *method;
    char parameters[32];
    const char *shipped; /* the budgets that ship this table, "key", or NULL */
    bool scanned;        /* and so constant-time; otherwise it is read by index */
    size_t bytes;
    void (*run)(const struct sample *sample, const uint64_t *k);
    const void *table;
};

static struct sample samples[SAMPLES_MAX];
static size_t sample_count;

/* Returns the copy that is kept. */
static struct sample *sample_add(struct sample sample, const char *first, size_t a,
                                 const char *second, size_t b)
{
    require(sample_count < SAMPLES_MAX, "too many methods");
    (void)snprintf(sample.parameters, sizeof sample.parameters, second ? "%s=%zu %s=%zu" : "%s=%zu",
                   first, a, second, b);
    samples[sample_count] = sample;
    return &samples[sample_count++];
}

/* `call` runs a sample on one of the inputs. */
static void samples_time(bool (*call)(void *sample, size_t input), double seconds)
{
    static struct task tasks[SAMPLES_MAX];

    for (size_t i = 0; i < sample_count; i++)
        tasks[i] = (struct task){.call = call, .state = &samples[i]};
    require(interleave(tasks, sample_count, seconds), "a method failed");
    for (const struct sample *s = samples; s < samples + sample_count; s++)
        printf("{\"method\": \"%s\", \"parameters\": \"%s\", \"shipped\": \"%s\", \"scanned\": %s, "
               "\"bytes\": %zu, \"ns\": %.0f}\n",
               s->method, s->parameters, s->shipped ? s->shipped : "",
               s->scanned ? "true" : "false", s->bytes, tasks[s - samples].ns);
}

#endif
