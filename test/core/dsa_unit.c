/* DSA on one back end: the public functions, and the arithmetic and the table behind them.
 *
 * usage: dsa_BACKEND P Q G */
#include "dsa_domain.h"
#include "fastec/taint.h"
#include "modp/fixed_base.h"
#include "table_commands.h"

static const struct fastec_dsa *dsa;
static struct fastec_dsa_domain domain;
static void *memory, *key_table, *scratch, *build_scratch;

/* Gives the table's size and the status of building it. */
static void build(void)
{
    const size_t size = dsa->domain_tables.size_vartime(&domain);

    driver_free(memory);
    memory = size != 0 ? driver_allocate(size) : NULL;
    give_word(size);
    give_word(dsa->domain_tables.build_vartime(memory, &domain, build_scratch));
}

static const struct modp_table *built(void)
{
    if (memory != NULL)
        return memory;
    memory = driver_allocate(dsa->domain_tables.size_vartime(&domain) + 1);
    if (dsa->domain_tables.build_vartime(memory, &domain, build_scratch) != FASTEC_OK)
        driver_fail("no table");
    return memory;
}

/* As give_table(), with each entry as the integer power + inverse * 2^(64 limbs). */
static void table(void)
{
    const struct splitting_table *t = &built()->splitting;
    const struct modp *m = &built()->group.p;
    uint64_t pair[2 * NATURAL_WORDS_MAX];

    give_word(t->map->radix);
    give_word(t->map->multipliers);
    give_word(t->map->columns);
    give_word(t->rows);
    for (size_t i = 0; i < t->rows * t->map->columns + t->top_columns; i++) {
        modp_export(pair, t->entries + i * t->entry_words, m);
        modp_export(pair + m->limbs, t->entries + i * t->entry_words + m->words, m);
        give_words(pair, 2 * m->limbs);
    }
}

static void recode(void)
{
    give_recoding(&built()->splitting);
}

static void power(void)
{
    uint64_t k[SPLITTING_WORDS_MAX], r[MODP_WORDS_MAX];
    struct modp_table_scratch own_scratch;

    take_words(k, SPLITTING_WORDS_MAX);
    modp_table_power(r, built(), k, &own_scratch);
    give_residue(r, &built()->group.p);
}

/* Takes the words of two residues, for any odd P. Gives those of their product and of the first
 * one's square. */
static void multiply(void)
{
    uint64_t a[MODP_WORDS_MAX], b[MODP_WORDS_MAX];
    struct modp m;

    words_from_be(a, NATURAL_WORDS_MAX, domain.p, domain.p_len);
    modp_init_vartime(&m, a, subgroup_p_bits_vartime(&domain));
    take_words(a, m.words);
    take_words(b, m.words);
    modp_multiply(b, a, b, &m);
    modp_square(a, a, &m);
    give_words(b, m.words);
    give_words(a, m.words);
}

static void check_private(void)
{
    const uint8_t *key = take_exactly(domain.q_len);

    fastec_classify(key, domain.q_len);
    give_word(dsa->check_private(&domain, key));
}

/* Takes whether to use the table, the key, the digest and the nonces' bytes. Gives the status, then
 * r and s. */
static void sign(void)
{
    const bool with_table = take_word() != 0;
    const uint8_t *key = take_exactly(domain.q_len);
    struct bytes digest = take_bytes(), stream = take_bytes();
    const struct fastec_source nonces = source_of(&stream);
    uint8_t pair[2 * FASTEC_DSA_Q_LEN_MAX] = {0};

    fastec_classify(key, domain.q_len);
    fastec_classify(stream.data, stream.len);
    give_word(with_table ? dsa->sign(pair, (const void *)built(), key, digest.data, digest.len,
                                     &nonces, scratch)
                         : dsa->sign_without_table(pair, &domain, key, digest.data, digest.len,
                                                   &nonces, scratch));
    give_bytes(pair, domain.q_len);
    give_bytes(pair + domain.q_len, domain.q_len);
}

/* Takes y. Gives whether its table has a size, and the status of building it. */
static void build_key(void)
{
    const struct fastec_dsa_key key = {domain, take_exactly(domain.p_len)};
    const size_t size = dsa->key_tables.size_vartime(&key);

    driver_free(key_table);
    key_table = size != 0 ? driver_allocate(size) : NULL;
    give_word(size != 0);
    give_word(dsa->key_tables.build_vartime(key_table, &key, build_scratch));
}

/* Takes the digest, and r and s as one string. */
static void verify(void)
{
    const struct bytes digest = take_bytes();

    give_word(dsa->verify_vartime(take_exactly(2 * domain.q_len), key_table, digest.data,
                                  digest.len, scratch));
}

int main(int argc, char **argv)
{
    static const struct command commands[] = {{"build", build},
                                              {"table", table},
                                              {"recode", recode},
                                              {"power", power},
                                              {"multiply", multiply},
                                              {"sign", sign},
                                              {"build_key", build_key},
                                              {"verify", verify},
                                              {"check_private", check_private},
                                              {NULL, NULL}};

    dsa = fastec_dsa(driver_require(UNIT_BACKEND));
    if (strcmp(dsa->kernels, UNIT_KERNELS) != 0)
        driver_fail("the core chose another back end");
    scratch = driver_allocate(dsa->scratch_size);
    build_scratch = driver_allocate(dsa->domain_tables.scratch_size);
    domain = domain_from_arguments(argc, argv);
    return driver_serve(commands);
}
