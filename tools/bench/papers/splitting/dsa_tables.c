/* Time against table size for g^k in a DSA domain, by each fixed-base method.
 *
 * usage: bench_dsa_tables SECONDS P_BITS Q_BITS
 *
 * Every method's results are first compared with mpz_powm. */
#define NATURAL_BITS_MAX 15360

#include "baselines/dsa_baselines.h"
#include "baselines/m0m1.h"
#include "constants.h"
#include "modp/table.h"
#include "samples.h"
#include "tradeoff_maps.h"

enum { EXPONENTS = 8 };

static struct subgroup group;
static struct fastec_dsa_domain domain;
static union modp_build_scratch scratch;
static uint64_t exponents[EXPONENTS][MODULUS_WORDS_MAX], answers[EXPONENTS][NATURAL_WORDS_MAX];
static group_sum power;

static const uint8_t *big_endian(const mpz_t value, size_t len)
{
    uint8_t *bytes = allocate(len);

    mpz_export(bytes + len - mpz_sizeinbase(value, 256), NULL, 1, 1, 0, 0, value);
    return bytes;
}

/* A prime of 15360 bits would take an hour to find, and no time here depends on p being one. So p
 * is a short prime times a filler, and g has the order q modulo the one and is 1 modulo the other.
 */
static void draw_domain(mpz_t p, mpz_t q, mpz_t g, size_t p_bits, size_t q_bits,
                        gmp_randstate_t random)
{
    mpz_t prime, filler, t;

    mpz_inits(prime, filler, t, NULL);
    mpz_urandomb(q, random, q_bits - 1);
    mpz_setbit(q, q_bits - 1);
    mpz_nextprime(q, q);
    do {
        mpz_urandomb(t, random, 64);
        mpz_mul(prime, t, q);
        mpz_add_ui(prime, prime, 1);
    } while (mpz_probab_prime_p(prime, 20) == 0);
    mpz_set_ui(g, 2);
    mpz_powm(g, g, t, prime);
    do {
        mpz_urandomb(filler, random, p_bits - mpz_sizeinbase(prime, 2) + 1);
        mpz_setbit(filler, 0);
        mpz_mul(p, prime, filler);
    } while (mpz_sizeinbase(p, 2) != p_bits || !mpz_invert(t, filler, prime));
    mpz_sub_ui(g, g, 1);
    mpz_mul(g, g, t);
    mpz_mod(g, g, prime);
    mpz_mul(g, g, filler);
    mpz_add_ui(g, g, 1);
    mpz_clears(prime, filler, t, NULL);
}

/* Draws a domain and the exponents from a fixed seed, and computes the answers. */
static void draw_problem(size_t p_bits, size_t q_bits)
{
    gmp_randstate_t random;
    mpz_t p, q, g, t;

    gmp_randinit_default(random);
    mpz_inits(p, q, g, t, NULL);
    draw_domain(p, q, g, p_bits, q_bits, random);
    domain = (struct fastec_dsa_domain){.p_len = (p_bits + 7) / 8, .q_len = (q_bits + 7) / 8};
    domain.p = big_endian(p, domain.p_len);
    domain.q = big_endian(q, domain.q_len);
    domain.g = big_endian(g, domain.p_len);
    require(subgroup_init_vartime(&group, &domain, &scratch.validating) == FASTEC_OK,
            "the domain is not valid");

    for (size_t i = 0; i < EXPONENTS; i++) {
        mpz_urandomm(t, random, q);
        mpz_export(exponents[i], NULL, -1, 8, 0, 0, t);
        mpz_powm(t, g, t, p);
        mpz_export(answers[i], NULL, -1, 8, 0, 0, t);
    }
    mpz_clears(p, q, g, t, NULL);
    gmp_randclear(random);
}

static void by_splitting(const struct sample *sample, const uint64_t *k)
{
    if (sample->scanned)
        splitting_multiply(&power, sample->table, k);
    else
        splitting_multiply_vartime(&power, sample->table, k);
}

static void by_m0m1(const struct sample *sample, const uint64_t *k)
{
    m0m1_power_vartime(power.residue, sample->table, k);
}

static void by_radix(const struct sample *sample, const uint64_t *k)
{
    radix_power(power.residue, sample->table, k, sample->scanned);
}

static void by_comb(const struct sample *sample, const uint64_t *k)
{
    comb_power(power.residue, sample->table, k, sample->scanned);
}

static bool call(void *state, size_t input)
{
    const struct sample *sample = state;

    sample->run(sample, exponents[input % EXPONENTS]);
    return true;
}

/* A small radix has too many rows for a long q. */
static void enter_splitting(const char *method, const struct splitting_map *map)
{
    const size_t size = modp_table_size_vartime(map, &domain);
    const bool ships = map->radix == dsa_map.radix && map->columns == dsa_map.columns;

    if (size == 0)
        return;

    struct modp_table *table = allocate(size);

    require(modp_table_build_vartime(table, map, &domain, &scratch) == FASTEC_OK, "no table");
    for (int scanned = 0; scanned < 2; scanned++)
        sample_add((struct sample){method, "", ships ? "default" : NULL, scanned,
                                   splitting_size(&table->splitting), by_splitting, table},
                   "R", map->radix, "c", map->multipliers + 1);
}

static void enter_m0m1(unsigned m0, unsigned m1)
{
    struct m0m1 *table = allocate(sizeof *table);
    const size_t bytes = m0m1_init(table, m0, m1, group.q.bits, &group);

    m0m1_build(table, allocate(bytes));
    sample_add((struct sample){"m0·m1", "", NULL, false, bytes, by_m0m1, table}, "m0", m0, "m1",
               m1);
}

static void enter_baseline(bool comb, unsigned width)
{
    struct baseline *table = allocate(sizeof *table);

    *table = (struct baseline){.group = &group, .width = width};

    const size_t bytes = comb ? comb_size(table) : radix_size(table);

    table->entries = allocate(bytes);
    (comb ? comb_build : radix_build)(table);
    for (int scanned = 0; scanned < 2; scanned++)
        sample_add((struct sample){comb ? "comb" : "radix", "", NULL, scanned, bytes,
                                   comb ? by_comb : by_radix, table},
                   "w", width, NULL, 0);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *method;
        const struct splitting_map *map;
    } maps[] = {TRADEOFF_MAPS};
    static const unsigned bases[][2] = {{5, 3},   {11, 4}, {17, 6}, {23, 10},  {41, 6},
                                        {41, 10}, {61, 8}, {89, 6}, {113, 10}, {251, 7}};

    require_backend(UNIT_BACKEND);
    require(argc == 4 && number_from(argv[3]) >= 160 && number_from(argv[3]) <= 512
                && number_from(argv[2]) >= 2 * number_from(argv[3])
                && number_from(argv[2]) <= NATURAL_BITS_MAX,
            "usage: bench_dsa_tables SECONDS P_BITS Q_BITS, with q of 160 to 512 bits, and p of "
            "twice that to 15360");
    draw_problem((size_t)number_from(argv[2]), (size_t)number_from(argv[3]));
    for (size_t i = 0; i < COUNT(maps); i++)
        enter_splitting(maps[i].method, maps[i].map);
    for (size_t i = 0; i < COUNT(bases); i++)
        enter_m0m1(bases[i][0], bases[i][1]);
    for (unsigned width = 3; width <= 9; width++)
        enter_baseline(false, width);
    for (unsigned width = 8; width <= 13; width++)
        enter_baseline(true, width);

    for (size_t s = 0; s < sample_count; s++)
        for (size_t i = 0; i < EXPONENTS; i++)
            require(call(&samples[s], i) && modp_is_vartime(power.residue, answers[i], &group.p),
                    "a method gave a wrong power");
    samples_time(call, number_from(argv[1]));
    return 0;
}
