/* Our version of Table 8 of "Two is the fastest prime: lambda coordinates for binary elliptic
 * curves", on one back end: the time and memory of each 2-GLV method for a random point of GLS254,
 * from an affine point to an affine point. Every result is compared with the constant-time one. */
#include <stdio.h>

#include "baselines/doubling_alone.h"
#include "baselines/two_cores.h"
#include "gls254/encoding.h"
#include "gls254/multiply.h"
#include "interleave.h"
#include "support.h"

enum method { DOUBLING, HALVING, PROTECTED, TWO_CORES };

enum {
    CHAIN = 2048, /* a whole NAF is a long history, so TASK_INPUTS of them could be learnt */
    SHARES = 7,   /* tried for the second core: 32, 40, ... 80 halvings */
    ROWS = TWO_CORES + SHARES,
    AFFINE_LEN = 2 * GLS254_LEN,
    INVERSION_LEN = 3 * sizeof(struct fe_matrix),
    HALVING_LEN =
        INVERSION_LEN + sizeof fastec_f127_half_trace_bytes + 3 * GLS254_LEN * (size_t)HALVING_SUMS,
};

/* `bytes` counts the constant tables and the stored points. The cycles are the paper's on Haswell.
 */
static const struct {
    const char *name;
    size_t bytes;
    int cycles;
} methods[] = {
    [DOUBLING] = {"double-and-add", INVERSION_LEN + DOUBLING_MULTIPLES *(size_t)AFFINE_LEN, 46700},
    [HALVING] = {"halve-and-add", HALVING_LEN, 42100},
    [PROTECTED] = {"double-and-add", INVERSION_LEN + sizeof(struct window), 60000},
    [TWO_CORES] = {"parallel", HALVING_LEN + HALVING_SUMS *(size_t)AFFINE_LEN, 27300},
};

struct row {
    enum method method;
    size_t halvings, next;
};

/* Point i + 1 is scalar i times point i. */
static scalar scalars[CHAIN];
static affine points[CHAIN + 1];
static struct partner partner;

static void multiply(affine *r, const struct row *row, size_t i)
{
    point product;

    if (row->method == DOUBLING)
        multiply_by_doubling_vartime(&product, &scalars[i], &points[i]);
    else if (row->method == HALVING)
        multiply_by_halving_vartime(&product, &scalars[i], &points[i]);
    else if (row->method == TWO_CORES)
        multiply_on_two_cores_vartime(&product, &scalars[i], &points[i], &partner, row->halvings);
    else
        point_multiply(&product, &scalars[i], &points[i]);
    points_to_affine(r, &product, 1);
}

/* Each point's encoding serves as the next scalar. */
static void make_chain(void)
{
    points[0].xl = pair_load(gls254_generator);
    for (size_t i = 0; i < CHAIN; i++) {
        uint8_t bytes[GLS254_LEN];

        affine_encode(bytes, points[i]);
        scalar_from_bytes(&scalars[i], bytes);
        multiply(&points[i + 1], &(struct row){.method = PROTECTED}, i);
    }
}

static bool call(void *state, size_t input)
{
    struct row *row = state;
    const size_t i = row->next++ % CHAIN;
    affine result;

    (void)input;
    multiply(&result, row, i);

    const fe_pair difference = pair_add(result.xl, points[i + 1].xl);

    return fe_is_zero(pair_left(difference)) && fe_is_zero(pair_right(difference));
}

int main(int argc, char **argv)
{
    struct row rows[ROWS];
    struct task tasks[ROWS];

    require_backend(UNIT_BACKEND);
    require(argc == 2, "usage: bench_gls254_multiplications SECONDS");
    make_chain();
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] = i < TWO_CORES ? (struct row){.method = (enum method)i}
                                : (struct row){TWO_CORES, 32 + 8 * (i - TWO_CORES), 0};
        tasks[i] = (struct task){.call = call, .state = &rows[i]};
    }

    /* The second thread spins, so it does not run while the other methods are timed. */
    const double seconds = number_from(argv[1]) / 2;

    require(interleave(tasks, TWO_CORES, seconds), "the methods disagree");
    require(partner_start(&partner), "cannot start a second thread");
    require(interleave(tasks + TWO_CORES, SHARES, seconds), "the methods disagree");
    partner_stop(&partner);

    for (const struct row *row = rows; row < rows + ROWS; row++)
        printf("{\"method\": \"%s\", \"constant_time\": %d, \"t\": %zu, \"ns\": %.0f, "
               "\"bytes\": %zu, \"paper_cycles\": %d}\n",
               methods[row->method].name, row->method == PROTECTED, row->halvings,
               tasks[row - rows].ns, methods[row->method].bytes, methods[row->method].cycles);
    return 0;
}
