/* Time against table size for k G on one curve, by each fixed-base method. */
#include <stdio.h>

#include "baselines/comb.h"
#include "baselines/tables.h"
#include "interleave.h"
#include "reference.h"
#include "weierstrass/fixed_base.h"

static uint64_t scalars[TASK_INPUTS][FE_WORDS];
static struct xyzz product;

static void multiply(const struct candidate *candidate, const uint64_t *k)
{
    if (candidate->splitting != NULL)
        splitting_multiply(&product, candidate->splitting, k);
    else
        comb_multiply(&product, candidate->comb, k);
}

static bool call(void *candidate, size_t input)
{
    multiply(candidate, scalars[input]);
    return true;
}

int main(int argc, char **argv)
{
    require_backend(UNIT_BACKEND);
    require(argc == 2, "usage: bench_tradeoff SECONDS");

    struct task *tasks = allocate(candidate_count * sizeof *tasks);

    /* The edge cases come first, and the random scalars that are timed replace them. */
    for (size_t i = 0; i < EDGE_SCALARS + TASK_INPUTS; i++) {
        uint64_t *k = scalars[i % TASK_INPUTS];
        struct affine expected;

        reference_scalar(k, i);
        reference_multiply_vartime(&expected, &curve_generator, k);
        for (size_t c = 0; c < candidate_count; c++) {
            multiply(&candidates[c], k);
            require_equal(&product, &expected);
        }
    }

    for (size_t c = 0; c < candidate_count; c++)
        tasks[c] = (struct task){.call = call, .state = (void *)&candidates[c]};
    require(interleave(tasks, candidate_count, number_from(argv[1])), "a multiplication failed");
    for (size_t c = 0; c < candidate_count; c++)
        printf("{\"method\": \"%s\", \"parameters\": \"%s\", \"bytes\": %zu, \"ns\": %.0f, "
               "\"budget\": \"%s\"}\n",
               candidates[c].method, candidates[c].parameters, candidates[c].bytes, tasks[c].ns,
               candidates[c].budget);
    return 0;
}
