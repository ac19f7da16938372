/* Time against table size for g^k in a DSA domain with a 256-bit q, by each fixed-base method.
 *
 * usage: dsa_tradeoff [BITS]     the length of p: 2048 unless given
 *
 * Prints one JSON object a line: method, parameters, bytes and ns. The methods take turns in short
 * batches, and each reports its best. Every method's results are first compared with mpz_powm. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "baselines.h"
#include "m0m1.h"
#include "modp/fixed_base.h"
#include "tradeoff_maps.h"

enum { Q_BITS = 256, EXPONENTS = 8, ROUNDS = 25, CONTENDERS_MAX = 64 };

struct contender {
    const char *method;
    char parameters[32];
    size_t bytes;
    void (*power)(uint64_t *r, const void *table, const uint64_t *k);
    const void *table;
    double ns;
};

static struct subgroup group;
static struct fastec_dsa_domain domain;
static struct subgroup_room room;
static uint64_t exponents[EXPONENTS][MODULUS_WORDS_MAX], answers[EXPONENTS][NATURAL_WORDS_MAX];
static struct contender contenders[CONTENDERS_MAX];
static size_t contender_count;

static void require(bool condition, const char *problem)
{
    if (!condition) {
        fprintf(stderr, "dsa_tradeoff: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

/* The tables live until the program ends. */
static void *allocate(size_t size)
{
    void *memory = aligned_alloc(64, (size + 63) / 64 * 64);

    require(memory != NULL, "out of memory");
    return memory;
}

static const uint8_t *big_endian(const mpz_t value, size_t len)
{
    uint8_t *bytes = memset(allocate(len), 0, len);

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
    require(subgroup_init_vartime(&group, &domain, &room) == FASTEC_OK, "the domain is not valid");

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

static void enter(const struct contender *contender)
{
    uint64_t r[MODP_WORDS_MAX];

    for (size_t i = 0; i < EXPONENTS; i++) {
        contender->power(r, contender->table, exponents[i]);
        require(modp_is_vartime(r, answers[i], &group.p), "a method gave a wrong power");
    }
    require(contender_count < CONTENDERS_MAX, "too many methods");
    contenders[contender_count++] = *contender;
}

static void enter_splitting(const char *method, const struct modp_map *map)
{
    const size_t size = modp_table_size_vartime(map, &domain);
    struct modp_table *table = allocate(size);
    struct contender c = {.method = method, .power = by_splitting, .table = table};

    require(modp_table_build_vartime(table, map, &domain, &room) == FASTEC_OK,
            "no table for a map");
    c.bytes = size - sizeof *table - MODP_TABLE_ALIGNMENT;
    snprintf(c.parameters, sizeof c.parameters, "R=%u c=%u", (unsigned)map->digits->radix,
             (unsigned)map->digits->multipliers + 1);
    enter(&c);
}

static void enter_m0m1(unsigned m0, unsigned m1)
{
    struct m0m1 *table = allocate(sizeof *table);
    struct contender c = {.method = "m0*m1 (variable-time)", .power = by_m0m1, .table = table};

    c.bytes = m0m1_init(table, m0, m1, Q_BITS, &group);
    m0m1_build(table, allocate(c.bytes));
    snprintf(c.parameters, sizeof c.parameters, "m0=%u m1=%u", m0, m1);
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
    snprintf(c.parameters, sizeof c.parameters, "w=%u", width);
    enter(&c);
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The first power is not timed: it brings the table back into the caches. */
static double time_batch(const struct contender *contender)
{
    uint64_t r[MODP_WORDS_MAX];

    contender->power(r, contender->table, exponents[EXPONENTS - 1]);

    const double start = now();

    for (size_t i = 0; i < EXPONENTS; i++)
        contender->power(r, contender->table, exponents[i]);
    return (now() - start) / EXPONENTS;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *method;
        const struct modp_map *map;
    } maps[] = {TRADEOFF_MAPS};
    static const unsigned bases[][2] = {{5, 3}, {11, 4}, {17, 6}, {41, 6}, {89, 6}, {251, 7}};
    char *end = NULL;
    const unsigned long bits = argc > 1 ? strtoul(argv[1], &end, 10) : 2048;
    fastec_features features;

    require(argc <= 2 && (end == NULL || *end == '\0') && bits >= 512 && bits <= 4096,
            "usage: dsa_tradeoff [BITS], with BITS from 512 to 4096");
    require(fastec_backend_select(&features, "auto") == FASTEC_OK
                && (strcmp(UNIT_KERNELS, "portable") == 0 || fastec_dsa(features) != fastec_dsa(0)),
            "this CPU lacks the vector instructions of the table scan");

    draw_problem(bits);
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        enter_splitting(maps[i].method, maps[i].map);
    for (size_t i = 0; i < sizeof bases / sizeof *bases; i++)
        enter_m0m1(bases[i][0], bases[i][1]);
    for (unsigned width = 2; width <= 8; width++)
        enter_baseline(false, width);
    for (unsigned width = 5; width <= 11; width++)
        enter_baseline(true, width);

    for (int round = 0; round < ROUNDS; round++) {
        for (struct contender *c = contenders; c < contenders + contender_count; c++) {
            const double ns = time_batch(c);

            if (round == 0 || ns < c->ns)
                c->ns = ns;
        }
    }
    for (const struct contender *c = contenders; c < contenders + contender_count; c++)
        printf("{\"method\": \"%s\", \"parameters\": \"%s\", \"bytes\": %zu, \"ns\": %.0f}\n",
               c->method, c->parameters, c->bytes, c->ns);
    return 0;
}
