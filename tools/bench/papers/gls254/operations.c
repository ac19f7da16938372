/* Our version of Table 5 of "Two is the fastest prime: lambda coordinates for binary elliptic
 * curves", on one back end. Each operation is repeated on its own result, so this is its latency.
 */
#include <stdio.h>

#include "constants.h"
#include "gls254/halving_vartime.h"
#include "interleave.h"
#include "support.h"

enum { REPEATS = 64, WIDTH = 4, ORDER_BITS = 253 };

static fe element, factor;
static point running, addend;
static affine base;
static struct halvable half;
static scalar running_scalar, scalars[TASK_INPUTS * REPEATS];
static struct split_naf naf;
static int16_t digits[ORDER_BITS + 1];

/* Each has its name, the paper's cycles, the object `x` that it works on, and its statement. */
#define EACH_OPERATION(X)                                                                          \
    X(mul, "F(2^254): product", 94, element, x = fe_mul(x, factor))                                \
    X(reduce, "F(2^254): reduction", 11, element, x = kernel_reduce_mul(x, factor, x))             \
    X(sqr, "F(2^254): square", 13, element, x = fe_sqr(x))                                         \
    X(root, "F(2^254): square root", 15, element, x = fe_sqrt_vartime(x))                          \
    X(invert, "F(2^254): inverse", 969, element, fe_invert(&x, &x))                                \
    X(solve, "F(2^254): half-trace", 60, element,                                                  \
      x = fe_solve_quadratic(fe_add(x, half.x), fe_half_trace_c0_vartime))                         \
    X(mul_c0, "F(2^127): product", 42, element, x = fe_mul_c0(x, factor))                          \
    X(multi, "F(2^127): multi-squaring", 55, element, x = fe_map_c0(&fastec_f127_frobenius21, x))  \
    X(invert_c0, "F(2^127): inverse", 765, element, x = fe_invert_c0(x))                           \
    X(half_trace, "F(2^127): half-trace", 42, element,                                             \
      x = fe_half_trace_c0_vartime(fe_add(x, factor)))                                             \
    X(twice, "2P", 450, running, point_double(&x, &x))                                             \
    X(add, "P + Q", 1102, running, point_add(&x, &x, &addend))                                     \
    X(mixed, "P + Q, Q affine", 812, running, point_add_affine(&x, &x, base))                      \
    X(fused, "2P + Q, Q affine", 1063, running, point_double_add(&x, &x, base))                    \
    X(halve, "P/2", 233, half, point_halve_vartime(&x))                                            \
    X(naf, "NAF", 1540, running_scalar,                                                            \
      naf_recode_vartime(digits, k->words, ORDER_BITS, WIDTH, 0))                                  \
    X(split, "2-GLV NAF", 918, running_scalar, split_naf_vartime(&naf, k, WIDTH))                  \
    X(join, "k from its halves", 396, running_scalar, scalar_mul_add(&x, &x, k, k))

#define FUNCTION(name, title, cycles, object, statement)                                           \
    static bool run_##name(void *state, size_t input)                                              \
    {                                                                                              \
        const scalar *k = scalars + input * REPEATS;                                               \
        __typeof__(object) x = object;                                                             \
                                                                                                   \
        for (size_t i = 0; i < REPEATS; i++, k++)                                                  \
            (statement);                                                                           \
        (object) = x;                                                                              \
        __asm__ volatile("" : : "r"(state), "r"(digits), "r"(&naf) : "memory");                    \
        return true;                                                                               \
    }
#define ROW(name, title, cycles, object, statement) {title, cycles, run_##name},

EACH_OPERATION(FUNCTION)

static const struct {
    const char *title;
    int cycles;
    bool (*run)(void *state, size_t input);
} rows[] = {EACH_OPERATION(ROW)};

int main(int argc, char **argv)
{
    struct task tasks[COUNT(rows)];

    require_backend(UNIT_BACKEND);
    require(argc == 2, "usage: bench_gls254_operations SECONDS");
    base.xl = pair_load(gls254_generator);
    element = pair_left(base.xl);
    factor = pair_right(base.xl);
    half = halvable_from_affine(base);
    addend = point_from_affine(base);
    point_twice(&addend, &addend);
    point_twice(&running, &addend);
    for (size_t i = 0; i < COUNT(scalars); i++) {
        uint8_t bytes[32];

        sample_bytes(bytes, sizeof bytes);
        scalar_from_bytes(&scalars[i], bytes);
    }
    for (size_t i = 0; i < COUNT(rows); i++)
        tasks[i] = (struct task){.call = rows[i].run};
    require(interleave(tasks, COUNT(rows), number_from(argv[1])), "an operation failed");
    for (size_t i = 0; i < COUNT(rows); i++)
        printf("{\"operation\": \"%s\", \"ns\": %.2f, \"paper_cycles\": %d}\n", rows[i].title,
               tasks[i].ns / REPEATS, rows[i].cycles);
    return 0;
}
