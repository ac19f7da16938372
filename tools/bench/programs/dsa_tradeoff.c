/* Time against table size for g^k in a DSA domain with a 256-bit q, by each fixed-base method.
 *
 * usage: bench_dsa_tradeoff SECONDS BITS, where BITS is the length of p
 *
 * Every method's results are first compared with mpz_powm. */
#include <stdio.h>
#include <stdlib.h>

#include "baselines/dsa_baselines.h"
#include "baselines/m0m1.h"
#include "interleave.h"
#include "modp/table.h"
#include "support.h"
#include "tradeoff_maps.h"

enum { Q_BITS = 256, EXPONENTS = 8, CONTENDERS_MAX = 64 };

struct contender {
    const char *method;
    char parameters[32];
    size_t bytes;
    void (*power)(uint64_t *r, const void *table, const uint64_t *k);
    const void *table;
};

static struct subgroup group;
static struct fastec_dsa_domain domain;
static union modp_build_room room;
static uint64_t exponents[EXPONENTS][MODULUS_WORDS_MAX], answers[EXPONENTS][NATURAL_WORDS_MAX];
static struct contender contenders[CONTENDERS_MAX];
static struct task tasks[CONTENDERS_MAX];
static size_t contender_count;

static const uint8_t *big_endian(const mpz_t value, size_t len)
{
    uint8_t *bytes = allocate(len);

    mpz_export(bytes + len - mpz_sizeinbase(value, 256), NULL, 1, 1, 0, 0, value);
    return bytes;
}

/* Draws a domain and the exponents from a fixed seed, and computes the answers. */
static void draw_problem(size_t bits)
{
    gmp_randstate_t random;
    mpz_t p, q, g, t;

    gmp_randinit_default(random);
    mpz_inits(p, q, g, t, NULL);
    mpz_urandomb(q, random, Q_BITS - 1);
    mpz_setbit(q, Q_BITS - 1);
    mpz_nextprime(q, q);
    do {
        mpz_urandomb(t, random, bits - Q_BITS + 1);
        mpz_mul(p, t, q);
        mpz_add_ui(p, p, 1);
    } while (mpz_sizeinbase(p, 2) != bits || mpz_probab_prime_p(p, 20) == 0);
    mpz_set_ui(g, 2);
    mpz_powm(g, g, t, p);

    domain = (struct fastec_dsa_domain){.p_len = (bits + 7) / 8, .q_len = Q_BITS / 8};
    domain.p = big_endian(p, domain.p_len);
    domain.q = big_endian(q, domain.q_len);
    domain.g = big_endian(g, domain.p_len);
    require(subgroup_init_vartime(&group, &domain, &room.validating) == FASTEC_OK,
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

static void by_splitting(uint64_t *r, const void *table, const uint64_t *k)
{
    struct modp_table_room scratch;

    modp_table_power(r, table, k, &scratch);
}

static void by_m0m1(uint64_t *r, const void *table, const uint64_t *k)
{
    m0m1_power_vartime(r, table, k);
}

static void by_radix(uint64_t *r, const void *table, const uint64_t *k)
{
    radix_power(r, table, k);
}

static void by_comb(uint64_t *r, const void *table, const uint64_t *k)
{
    comb_power(r, table, k);
}

static bool call(void *state, size_t input)
{
    const struct contender *contender = state;
    uint64_t r[MODP_WORDS_MAX];

    contender->power(r, contender->table, exponents[input % EXPONENTS]);
    return true;
}

static void enter(const struct contender *contender)
{
    uint64_t r[MODP_WORDS_MAX];

    for (size_t i = 0; i < EXPONENTS; i++) {
        contender->power(r, contender->table, exponents[i]);
        require(modp_is_vartime(r, answers[i], &group.p), "a method gave a wrong power");
    }
    require(contender_count < CONTENDERS_MAX, "too many methods");
    tasks[contender_count] = (struct task){.call = call, .state = &contenders[contender_count]};
    contenders[contender_count++] = *contender;
}

static void enter_splitting(const char *method, const struct splitting_map *map)
{
    const size_t size = modp_table_size_vartime(map, &domain);
    struct modp_table *table = allocate(size);
    struct contender c = {.method = method, .power = by_splitting, .table = table};

    require(modp_table_build_vartime(table, map, &domain, &room) == FASTEC_OK,
            "no table for a map");
    c.bytes = size - sizeof *table - SPLITTING_ALIGNMENT;
    (void)snprintf(c.parameters, sizeof c.parameters, "R=%u c=%u", (unsigned)map->radix,
                   (unsigned)map->multipliers + 1);
    enter(&c);
}

static void enter_m0m1(unsigned m0, unsigned m1)
{
    struct m0m1 *table = allocate(sizeof *table);
    struct contender c = {.method = "m0*m1 (variable-time)", .power = by_m0m1, .table = table};

    c.bytes = m0m1_init(table, m0, m1, Q_BITS, &group);
    m0m1_build(table, allocate(c.bytes));
    (void)snprintf(c.parameters, sizeof c.parameters, "m0=%u m1=%u", m0, m1);
    enter(&c);
}

static void enter_baseline(bool comb, unsigned width)
{
    struct baseline *table = allocate(sizeof *table);
    struct contender c = {
        .method = comb ? "comb" : "radix", .power = comb ? by_comb : by_radix, .table = table};

    *table = (struct baseline){.group = &group, .width = width};
    c.bytes = comb ? comb_size(table) : radix_size(table);
    table->entries = allocate(c.bytes);
    (comb ? comb_build : radix_build)(table);
    (void)snprintf(c.parameters, sizeof c.parameters, "w=%u", width);
    enter(&c);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *method;
        const struct splitting_map *map;
    } maps[] = {TRADEOFF_MAPS};
    static const unsigned bases[][2] = {{5, 3}, {11, 4}, {17, 6}, {41, 6}, {89, 6}, {251, 7}};

    require_backend(UNIT_BACKEND);
    require(argc == 3 && number_from(argv[2]) >= 512 && number_from(argv[2]) <= 4096,
            "usage: bench_dsa_tradeoff SECONDS BITS, with BITS from 512 to 4096");
    draw_problem((size_t)number_from(argv[2]));
    for (size_t i = 0; i < COUNT(maps); i++)
        enter_splitting(maps[i].method, maps[i].map);
    for (size_t i = 0; i < COUNT(bases); i++)
        enter_m0m1(bases[i][0], bases[i][1]);
    for (unsigned width = 2; width <= 8; width++)
        enter_baseline(false, width);
    for (unsigned width = 5; width <= 11; width++)
        enter_baseline(true, width);

    require(interleave(tasks, contender_count, number_from(argv[1])), "a power failed");
    for (size_t i = 0; i < contender_count; i++)
        printf("{\"method\": \"%s\", \"parameters\": \"%s\", \"bytes\": %zu, \"ns\": %.0f}\n",
               contenders[i].method, contenders[i].parameters, contenders[i].bytes, tasks[i].ns);
    return 0;
}
