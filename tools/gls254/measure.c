/* Times the four methods on one build of GLS254, which MEASURE names.
 *
 * Batches of the methods alternate, and the best batch of each counts. The scalars are too many for
 * the branch predictor to learn. Every result is compared with the constant-time method's. */
#include "measure.h"

#include <time.h>

#include "doubling_alone.h"
#include "gls254/encoding.h"
#include "gls254/multiply.h"
#include "two_cores.h"

enum method { DOUBLING, HALVING, TWO_CORES, PROTECTED };

enum { BATCH = 16, CHAIN = 2048 };

/* Point i + 1 is scalar i times point i. */
static scalar scalars[CHAIN];
static affine points[CHAIN + 1];
static struct partner partner;

static void multiply(affine *r, enum method method, size_t halvings, size_t i)
{
    point product;

    if (method == DOUBLING)
        multiply_by_doubling_vartime(&product, &scalars[i], &points[i]);
    else if (method == HALVING)
        multiply_by_halving_vartime(&product, &scalars[i], &points[i]);
    else if (method == TWO_CORES)
        multiply_on_two_cores_vartime(&product, &scalars[i], &points[i], &partner, halvings);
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
        multiply(&points[i + 1], PROTECTED, 0, i);
    }
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Records one batch in the row if it is the best so far. Returns whether its results were right. */
static bool time_batch(struct row *row, enum method method, size_t halvings, size_t first)
{
    affine results[BATCH];
    const double start = now();

    for (size_t i = 0; i < BATCH; i++)
        multiply(&results[i], method, halvings, first + i);

    const double each = (now() - start) / BATCH;

    if (row->nanoseconds == 0 || each < row->nanoseconds) {
        row->nanoseconds = each;
        row->halvings = halvings;
    }
    for (size_t i = 0; i < BATCH; i++) {
        fe_pair difference = pair_add(results[i].xl, points[first + i + 1].xl);

        if (!fe_is_zero(pair_left(difference)) || !fe_is_zero(pair_right(difference)))
            return false;
    }
    return true;
}

const char *MEASURE(struct row rows[METHODS])
{
    const size_t affine_len = 2 * GLS254_LEN, point_len = 3 * GLS254_LEN;
    const size_t inversion = 3 * sizeof(struct fe_matrix);
    const size_t halving =
        inversion + sizeof fastec_f127_half_trace_bytes + HALVING_SUMS * point_len;
    bool right = true;

    rows[DOUBLING] = (struct row){.method = "double-and-add",
                                  .cores = 1,
                                  .bytes = inversion + DOUBLING_MULTIPLES * affine_len};
    rows[HALVING] = (struct row){.method = "halve-and-add", .cores = 1, .bytes = halving};
    rows[TWO_CORES] = (struct row){
        .method = "parallel", .cores = 2, .bytes = halving + HALVING_SUMS * affine_len};
    rows[PROTECTED] = (struct row){.method = "double-and-add",
                                   .constant_time = true,
                                   .cores = 1,
                                   .bytes = inversion + sizeof(struct window)};

    make_chain();
    for (size_t first = 0; first < CHAIN; first += BATCH) {
        right &= time_batch(&rows[DOUBLING], DOUBLING, 0, first);
        right &= time_batch(&rows[HALVING], HALVING, 0, first);
        right &= time_batch(&rows[PROTECTED], PROTECTED, 0, first);
    }

    /* The best share for the second core is found by trying 32, 40, ... 80 halvings. */
    if (!partner_start(&partner))
        return "cannot start a second thread";
    for (size_t batch = 0; batch < 3 * CHAIN / BATCH; batch++)
        right &=
            time_batch(&rows[TWO_CORES], TWO_CORES, 32 + 8 * (batch % 7), batch * BATCH % CHAIN);
    partner_stop(&partner);
    return right ? NULL : "the methods disagree";
}
