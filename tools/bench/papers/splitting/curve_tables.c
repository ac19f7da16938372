/* Time against table size for k G on one curve, by each fixed-base method. Every method's results
 * are first compared with those of double-and-add. */
#include "baselines/comb.h"
#include "baselines/fixed_naf.h"
#include "curve_maps.h"
#include "reference.h"
#include "samples.h"

static uint64_t scalars[TASK_INPUTS][FE_WORDS];
static struct xyzz product;

static void by_splitting(const struct sample *sample, const uint64_t *k)
{
    if (sample->scanned)
        splitting_multiply(&product, sample->table, k);
    else
        splitting_multiply_vartime(&product, sample->table, k);
}

static void by_signed_comb(const struct sample *sample, const uint64_t *k)
{
    if (sample->scanned)
        comb_multiply_signed(&product, sample->table, k, true);
    else
        comb_multiply_signed(&product, sample->table, k, false);
}

static void by_unsigned_comb(const struct sample *sample, const uint64_t *k)
{
    comb_multiply_unsigned_vartime(&product, sample->table, k);
}

static void by_naf(const struct sample *sample, const uint64_t *k)
{
    fixed_naf_multiply_vartime(&product, sample->table, k);
}

static bool call(void *state, size_t input)
{
    const struct sample *sample = state;

    sample->run(sample, scalars[input]);
    return true;
}

static void enter_splittings(void)
{
    static const struct {
        const char *method, *budgets;
        bool for_keys;
        const struct splitting_table *shape;
    } shapes[] = {TRADEOFF_SHAPES};
    static struct splitting_table tables[COUNT(shapes)];
    static struct splitting_build_scratch scratch;

    for (size_t i = 0; i < COUNT(shapes); i++) {
        struct splitting_table *table = &tables[i];
        const size_t bytes = splitting_size(shapes[i].shape);
        uint64_t *entries = allocate(bytes);

        *table = *shapes[i].shape;
        table->entries = entries;
        xyzz_from_affine(&scratch.base, &curve_generator);
        splitting_build_vartime(entries, table, &scratch);
        for (int scanned = 0; scanned < 2; scanned++) {
            const char *for_keys = shapes[i].for_keys ? "key" : NULL;

            sample_add((struct sample){shapes[i].method, "", scanned ? shapes[i].budgets : for_keys,
                                       scanned, bytes, by_splitting, table},
                       "R", table->map->radix, "c", table->map->multipliers + 1);
        }
    }
}

/* Only a signed comb is also scanned, and only while that is worth a try. */
static void enter_comb(const char *method, bool is_signed, size_t block_teeth, size_t spacing)
{
    const struct comb *comb = comb_new(is_signed, block_teeth, spacing);

    for (int scanned = 0; scanned <= (is_signed && block_teeth <= 8); scanned++)
        sample_add((struct sample){method, "", NULL, scanned, comb->count * sizeof(struct affine),
                                   is_signed ? by_signed_comb : by_unsigned_comb, comb},
                   "w", block_teeth, spacing > 1 ? "spacing" : NULL, spacing);
}

static void enter_baselines(void)
{
    static const size_t combs[][2] = {{6, 8}, {6, 4}, {6, 3}, {6, 2}, {7, 4},
                                      {7, 3}, {7, 2}, {8, 2}, {9, 3}, {10, 2}};
    static const size_t nafs[][2] = {{4, 2}, {3, 1}, {4, 1}, {6, 2},
                                     {5, 1}, {6, 1}, {7, 1}, {8, 1}};

    for (size_t width = 3; width <= 9; width++) {
        enter_comb("signed radix", true, width, 1);
        enter_comb("radix", false, width - 1, 1);
    }
    for (size_t i = 0; i < COUNT(combs); i++)
        enter_comb("signed comb", true, combs[i][0], combs[i][1]);
    for (size_t teeth = 9; teeth <= 13; teeth++)
        enter_comb("comb", false, teeth, (FE_BITS + teeth - 1) / teeth);
    for (size_t i = 0; i < COUNT(nafs); i++) {
        const struct fixed_naf *t = fixed_naf_new(nafs[i][0], nafs[i][1]);

        sample_add(
            (struct sample){"NAF", "", NULL, false, t->count * sizeof(struct affine), by_naf, t},
            "w", t->w, "e", t->e);
    }
}

int main(int argc, char **argv)
{
    require_backend(UNIT_BACKEND);
    require(argc == 2, "usage: bench_curve_tables SECONDS");
    enter_splittings();
    enter_baselines();

    /* The edge cases come first, and the random scalars that are timed replace them. */
    for (size_t i = 0; i < EDGE_SCALARS + TASK_INPUTS; i++) {
        uint64_t *k = scalars[i % TASK_INPUTS];
        struct affine expected;

        reference_scalar(k, i);
        reference_multiply_vartime(&expected, &curve_generator, k);
        for (size_t s = 0; s < sample_count; s++) {
            samples[s].run(&samples[s], k);
            require_equal(&product, &expected);
        }
    }
    samples_time(call, number_from(argv[1]));
    return 0;
}
