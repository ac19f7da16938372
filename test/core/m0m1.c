/* The splitting in radix m0 * m1, a baseline of the benchmark.
 *
 * usage: m0m1 P Q G */
#include "baselines/m0m1.h"
#include "dsa_domain.h"

static struct subgroup group;
static struct m0m1 splitting;

/* Takes m0, m1 and the bits of an exponent. Gives the number of rows, then every entry. */
static void build(void)
{
    const uint64_t m0 = take_word(), m1 = take_word(), bits = take_word();

    free(splitting.entries);

    const size_t size = m0m1_init(&splitting, m0, m1, bits, &group);

    m0m1_build(&splitting, malloc(size));
    give_word(splitting.rows);
    for (size_t at = 0; at < size / 8; at += group.p.words)
        give_residue(splitting.entries + at, &group.p);
}

/* Gives the column and the multiplier of each digit, then the last borrow. */
static void recode(void)
{
    uint64_t k[MODULUS_WORDS_MAX];
    struct m0m1_recoding recoding;

    take_words(k, MODULUS_WORDS_MAX);
    m0m1_recode_vartime(&recoding, &splitting, k);
    for (size_t row = 0; row < splitting.rows; row++) {
        give_word(recoding.digits[row].column);
        give_word(recoding.digits[row].multiplier);
    }
    give_word(recoding.borrow);
}

/* Gives each multiplier's product, or 0 if it has none. */
static void gather(void)
{
    uint64_t k[MODULUS_WORDS_MAX];
    struct m0m1_product y[M0M1_M1_MAX];

    take_words(k, MODULUS_WORDS_MAX);
    m0m1_gather_vartime(y, &splitting, k);
    for (size_t f = 0; f < splitting.m1; f++) {
        if (y[f].used)
            give_residue(y[f].residue, &group.p);
        else
            give_word(0);
    }
}

static void power(void)
{
    uint64_t k[MODULUS_WORDS_MAX], r[MODP_WORDS_MAX];

    take_words(k, MODULUS_WORDS_MAX);
    m0m1_power_vartime(r, &splitting, k);
    give_residue(r, &group.p);
}

int main(int argc, char **argv)
{
    static const struct command commands[] = {
        {"build", build}, {"recode", recode}, {"gather", gather}, {"power", power}, {NULL, NULL}};
    const struct fastec_dsa_domain domain = domain_from_arguments(argc, argv);

    if (subgroup_init_vartime(&group, &domain, &(struct subgroup_scratch){0}) != FASTEC_OK)
        driver_fail("the domain is not valid");
    return driver_serve(commands);
}
