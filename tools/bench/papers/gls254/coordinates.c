/* Lambda against López-Dahab coordinates, on the same field code: each formula, and the loop of a
 * 2-GLV product with a NAF of width 4. With COUNTING it counts products and squares too. */
#include <stdio.h>

#include "field/binary.h"

static size_t products_made, squares_made;

#ifdef COUNTING
INLINE fe counted(size_t *count, fe result)
{
    ++*count;
    return result;
}

#define fe_mul(a, b) counted(&products_made, fe_mul(a, b))
#define fe_sqr(a) counted(&squares_made, fe_sqr(a))
#endif

#include "baselines/lopez_dahab.h"
#include "constants.h"
#include "interleave.h"
#include "support.h"

enum { WIDTH = 4, MULTIPLES = 1 << (WIDTH - 2), SCALARS = 1024, REPEATS = 32 };
enum operation { DOUBLE, MIXED, FULL, DOUBLE_ADD, PRODUCT, OPERATIONS };

static const char *const names[] = {"2P", "P + Q, Q affine", "P + Q", "2P + Q, Q affine", "k·P"};

static struct split_naf nafs[SCALARS];
static uint64_t multiples[MULTIPLES * PAIR_WORDS];
static struct ld_affine ld_multiples[MULTIPLES];
static point running, other;
static struct ld_point ld_running, ld_other;

/* Each formula is repeated on its own result, as in a product. */
#define REPEAT(type, where, step)                                                                  \
    do {                                                                                           \
        type p = where;                                                                            \
                                                                                                   \
        for (size_t i = 0; i < REPEATS; i++) {                                                     \
            step;                                                                                  \
        }                                                                                          \
        (where) = p;                                                                               \
    } while (0)

OUTLINE void run_lopez_dahab(enum operation operation, const struct split_naf *naf)
{
    const struct ld_affine q = ld_multiples[0];

    if (operation == DOUBLE)
        REPEAT(struct ld_point, ld_running, ld_double(&p, &p));
    else if (operation == MIXED)
        REPEAT(struct ld_point, ld_running, ld_add_affine(&p, &p, q));
    else if (operation == FULL)
        REPEAT(struct ld_point, ld_running, ld_add(&p, &p, &ld_other));
    else if (operation == DOUBLE_ADD)
        REPEAT(struct ld_point, ld_running, ld_double(&p, &p); ld_add_affine(&p, &p, q));
    else
        ld_multiply_vartime(&ld_running, naf, ld_multiples);
}

/* double_and_add_vartime() keeps the fused formulas out of plain C, in which they are counted. */
OUTLINE void multiply_vartime(point *r, const struct split_naf *naf)
{
    const struct doubling_term term = {naf, multiples};
    uint16_t present[NAF_DIGITS];
    size_t place = mark_digits(present, &term, 1) - 1;
    point q = point_identity();

    column_add_vartime(&q, (struct column){&term, place, present[place]});
    while (place-- > 0)
        fused_step_vartime(&q, (struct column){&term, place, present[place]});
    *r = q;
}

OUTLINE void run_lambda(enum operation operation, const struct split_naf *naf)
{
    const affine q = {pair_load(multiples)};

    if (operation == DOUBLE)
        REPEAT(point, running, point_double(&p, &p));
    else if (operation == MIXED)
        REPEAT(point, running, point_add_affine(&p, &p, q));
    else if (operation == FULL)
        REPEAT(point, running, point_add(&p, &p, &other));
    else if (operation == DOUBLE_ADD)
        REPEAT(point, running, point_double_add(&p, &p, q));
    else
        multiply_vartime(&running, naf);
}

static struct row {
    size_t next, products, squares;
} rows[2 * OPERATIONS];

static bool call(void *state, size_t input)
{
    struct row *row = state;
    const size_t index = (size_t)(row - rows);

    (void)input;
    products_made = squares_made = 0;
    (index % 2 ? run_lambda : run_lopez_dahab)((enum operation)(index / 2),
                                               &nafs[row->next++ % SCALARS]);
    row->products += products_made;
    row->squares += squares_made;
    return true;
}

static void require_same_point(void)
{
    const point both[] = {running, ld_to_lambda(&ld_running)};
    affine found[2];

    require(!point_is_identity(&both[0]) && !point_is_identity(&both[1]), "a formula failed");
    points_to_affine(found, both, 2);

    const fe_pair gap = pair_add(found[0].xl, found[1].xl);

    require(fe_is_zero(pair_left(gap)) && fe_is_zero(pair_right(gap)), "the coordinates disagree");
}

static void prepare(void)
{
    odd_multiples(multiples, MULTIPLES, &(affine){pair_load(gls254_generator)}, 1);
    for (size_t i = 0; i < MULTIPLES; i++)
        ld_multiples[i] = ld_affine_of((affine){pair_load(multiples + i * PAIR_WORDS)});
    for (size_t i = 0; i < SCALARS; i++) {
        uint8_t bytes[32];
        scalar k;

        sample_bytes(bytes, sizeof bytes);
        scalar_from_bytes(&k, bytes);
        split_naf_vartime(&nafs[i], &k, WIDTH);
    }
    multiply_vartime(&other, &nafs[SCALARS - 1]);
    ld_multiply_vartime(&ld_other, &nafs[SCALARS - 1], ld_multiples);
}

int main(int argc, char **argv)
{
    struct task tasks[COUNT(rows)];

    require_backend(UNIT_BACKEND);
    require(argc == 2, "usage: bench_coordinates SECONDS");
    prepare();
    for (size_t round = 0; round < TASK_INPUTS; round++) {
        for (size_t i = COUNT(rows); i > 0; i -= 2) {
            call(&rows[i - 1], 0);
            call(&rows[i - 2], 0);
            require_same_point();
        }
    }
    for (size_t i = 0; i < COUNT(rows); i++)
        tasks[i] = (struct task){.call = call, .state = &rows[i]};
    require(interleave(tasks, COUNT(rows), number_from(argv[1])), "a formula failed");
    for (size_t i = 0; i < COUNT(rows); i++) {
        const double repeats = i / 2 == PRODUCT ? 1 : REPEATS,
                     runs = repeats * (double)rows[i].next;

        printf("{\"operation\": \"%s\", \"ns\": %.1f, \"products\": %.1f, \"squares\": %.1f}\n",
               names[i / 2], tasks[i].ns / repeats, (double)rows[i].products / runs,
               (double)rows[i].squares / runs);
    }
    return 0;
}
