/* Drives the inside of one prime-field unit. Field elements travel as their raw words, so that a
 * test can reach every corner of their range. */
#include "driver.h"
#include "field/prime.h"
#include "splitting/table.h"

#ifdef EAC_BETA
#include "eac/chain.h"
#endif

static fe take_fe(void)
{
    fe a;

    take_words(a.w, FE_WORDS);
    return a;
}

static void give_fe(const fe *a)
{
    give_words(a->w, FE_WORDS);
}

/* Answers with every kernel, each writing over one of its operands. */
static void kernels(void)
{
    const fe a = take_fe(), b = take_fe(), c = take_fe();
    fe r[] = {a, b, a, a, c, b, a};

    fe_add(&r[0], &r[0], &b);
    fe_sub(&r[1], &a, &r[1]);
    fe_mul(&r[2], &r[2], &b);
    fe_sqr(&r[3], &r[3]);
    fe_mul_sub(&r[4], &a, &b, &r[4]);
    fe_sqr_sub(&r[5], &a, &r[5], &c);
    fe_half(&r[6], &r[6]);
    for (size_t i = 0; i < sizeof r / sizeof *r; i++)
        give_fe(&r[i]);
}

static void convert(void)
{
    const fe a = take_fe();
    uint64_t words[FE_WORDS];

    fe_to_words(words, &a);
    give_words(words, FE_WORDS);
    give_word(fe_is_zero(&a));
}

static void division_steps(void)
{
    give_word(division_rounds(&field_modulus) * DIVSTEPS);
}

static void divide(void)
{
    fe a = take_fe(), b = take_fe();

    fe_divide(&a, &a, &b);
    give_fe(&a);
}

#ifdef EAC_BETA
/* Arguments: x and y, and the big steps as the bits of an integer. */
static void walk(void)
{
    struct affine p;
    struct chain chain;
    uint8_t out[2 * FE_LEN];

    if (affine_from_bytes_vartime(&p, take_exactly(sizeof out)) != FASTEC_OK)
        driver_fail("not a point");
    take_words(chain.big, CHAIN_WORDS);
    chain_multiply(&p, &chain);
    affine_to_bytes(out, &p);
    give_bytes(out, sizeof out);
}
#else
/* a + b, a - b, a * b / R and a / b modulo the order. */
static void scalars(void)
{
    const fe a = take_fe(), b = take_fe();
    fe r[4];

    mod_add(r[0].w, a.w, b.w, &curve_order);
    mod_sub(r[1].w, a.w, b.w, &curve_order);
    mod_montgomery(r[2].w, a.w, b.w, &curve_order);
    mod_divide(r[3].w, a.w, b.w, &curve_order);
    for (size_t i = 0; i < sizeof r / sizeof *r; i++)
        give_fe(&r[i]);
}
#endif

#ifdef CURVE_TABLE
#include "table_commands.h"

static void table(void)
{
    give_table(&CURVE_TABLE);
}

static void recode(void)
{
    give_recoding(&CURVE_TABLE);
}
#endif

int main(void)
{
    static const struct command commands[] = {
        {"kernels", kernels}, {"convert", convert},
        {"divide", divide},   {"division_steps", division_steps},
#ifdef EAC_BETA
        {"walk", walk},
#else
        {"scalars", scalars},
#endif
#ifdef CURVE_TABLE
        {"table", table},     {"recode", recode},
#endif
        {NULL, NULL},
    };

    driver_require(UNIT_BACKEND);
    return driver_serve(commands);
}
