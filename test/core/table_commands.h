/* Shows a splitting table and its recoder to a test. models/splitting.py reads the answers. */
#ifndef TEST_TABLE_COMMANDS_H
#define TEST_TABLE_COMMANDS_H

#include "driver.h"
#include "splitting/recode.h"

/* The radix, the counts of multipliers, columns and rows, then every entry as one integer. */
OUTLINE void give_table(const struct splitting_table *table)
{
    give_word(table->map->radix);
    give_word(table->map->multipliers);
    give_word(table->map->columns);
    give_word(table->rows);
    for (size_t i = 0; i < table->rows * table->map->columns + table->top_columns; i++)
        give_words(table->entries + i * table->entry_words, table->entry_words);
}

/* Takes a scalar. Gives the sign bit, the multiplier and the column of each digit. */
OUTLINE void give_recoding(const struct splitting_table *table)
{
    struct splitting_digit digits[SPLITTING_ROWS_MAX + 1];
    uint64_t k[SPLITTING_WORDS_MAX];

    take_words(k, SPLITTING_WORDS_MAX);
    splitting_recode(digits, table, k);
    for (size_t row = 0; row <= table->rows; row++) {
        give_word(digits[row].negative);
        give_word(digits[row].multiplier);
        give_word(digits[row].column);
    }
}

#endif
