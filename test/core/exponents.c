/* The splitting evaluator over the integers, where a power of g is just its exponent: the setting
 * of Examples 3 and 4 in "Efficient fixed base exponentiation and scalar multiplication based on a
 * multiplicative splitting exponent recoding". */
#include "table_commands.h"

extern const struct splitting_table example_table;

typedef uint64_t group_entry, group_sum;

static void group_fetch(group_entry *entry, const struct splitting_table *table,
                        const uint64_t *row, size_t columns, uint64_t column, mask negative)
{
    if (column >= columns)
        driver_fail("no such column");
    *entry = (row[column * table->entry_words] ^ negative) - negative;
}

static void group_lift(group_sum *sum, const group_entry *entry)
{
    *sum = *entry;
}

static void group_add(group_sum *r, const group_sum *a, const group_sum *b)
{
    *r = *a + *b;
}

/* Shows each accumulator as it grows. */
static void group_add_entry(group_sum *r, const group_sum *a, const group_entry *entry)
{
    group_add(r, a, entry);
    give_word(*r);
}

static void group_double(group_sum *r, const group_sum *a)
{
    group_add(r, a, a);
}

static void group_copy_if(group_sum *r, mask when, const group_sum *a)
{
    *r = mask_select(when, *a, *r);
}

#include "splitting/evaluate.h"

static void table(void)
{
    give_table(&example_table);
}

static void recode(void)
{
    give_recoding(&example_table);
}

static void multiply(void)
{
    uint64_t k = take_word(), product;
    mask empty = splitting_multiply(&product, &example_table, &k);

    give_word(product & ~empty);
}

/* Takes a divisor with its top bit set, its reciprocal, and the two words of a dividend. */
static void divide_word(void)
{
    struct splitting_map map = {.chunk = take_word()};

    map.chunk_reciprocal = take_word();

    uint64_t high = take_word();

    give_word(splitting_divide_word(&map, &high, take_word()));
    give_word(high);
}

int main(void)
{
    static const struct command commands[] = {{"table", table},
                                              {"recode", recode},
                                              {"multiply", multiply},
                                              {"divide_word", divide_word},
                                              {NULL, NULL}};

    return driver_serve(commands);
}
