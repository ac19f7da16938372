/* k * G from a splitting table for a public k, with each row read by index: the setting of
 * "Efficient fixed base exponentiation and scalar multiplication based on a multiplicative
 * splitting exponent recoding" itself.
 *
 * Define before including: the types and the arithmetic that splitting/evaluate.h lists, and
 *
 *   group_read(entry, table, words, negative)     the entry at `words`, or its negative
 *
 * That file's argument against exceptional additions holds for the rows of one table. In a group
 * whose additions have no exceptions, several tables may be gathered into the same sums. */
#ifndef SPLITTING_EVALUATE_VARTIME_H
#define SPLITTING_EVALUATE_VARTIME_H

#include "splitting/recode.h"

#ifndef GROUP_PUBLIC_MULTIPLIERS
#define GROUP_PUBLIC_MULTIPLIERS SPLITTING_MULTIPLIERS_MAX
#endif

/* Start with `used` at zero. */
struct splitting_sums {
    unsigned used; /* bit m is set once y[m - 1] holds a sum */
    group_sum y[GROUP_PUBLIC_MULTIPLIERS];
    group_entry entry;
};

INLINE const uint64_t *splitting_entry(const struct splitting_table *table, size_t row,
                                       size_t column)
{
    return splitting_row(table, row) + column * table->entry_words;
}

/* Adds each row's entry to the sum of its multiplier. With many keys, a key's table is seldom in
 * the CPU's cache, so the entries are prefetched first. */
OUTLINE void splitting_gather_vartime(struct splitting_sums *sums,
                                      const struct splitting_table *table, const uint64_t *k)
{
    enum { LINE_WORDS = 8 };
    struct splitting_digit digits[SPLITTING_ROWS_MAX + 1];

    CHECK(table->map->multipliers <= GROUP_PUBLIC_MULTIPLIERS);
    splitting_recode_vartime(digits, table, k);
    for (size_t row = 0; row <= table->rows; row++) {
        const uint64_t *words = splitting_entry(table, row, digits[row].column);

        for (size_t at = 0; at < table->entry_words; at += LINE_WORDS)
            __builtin_prefetch(words + at);
        __builtin_prefetch(words + table->entry_words - 1);
    }
    for (size_t row = 0; row <= table->rows; row++) {
        const struct splitting_digit digit = digits[row];

        if (digit.multiplier == 0)
            continue;

        group_sum *y = &sums->y[digit.multiplier - 1];

        group_read(&sums->entry, table, splitting_entry(table, row, digit.column), digit.negative);
        if (sums->used >> digit.multiplier & 1)
            group_add_entry(y, y, &sums->entry);
        else
            group_lift(y, &sums->entry);
        sums->used |= 1U << digit.multiplier;
    }
}

/* r = sum(m * y[m - 1]). Returns false, and leaves r alone, if nothing was gathered. */
OUTLINE bool splitting_combine_vartime(group_sum *r, const struct splitting_sums *sums)
{
    bool started = false;
    group_sum sum;

    for (unsigned bit = (SPLITTING_MULTIPLIERS_MAX + 1) / 2; bit > 0; bit >>= 1) {
        if (started)
            group_double(r, r);
        for (unsigned m = 1; m <= GROUP_PUBLIC_MULTIPLIERS; m++) {
            if (!(m & bit) || !(sums->used >> m & 1))
                continue;
            if (started)
                group_add(&sum, r, &sums->y[m - 1]);
            *r = started ? sum : sums->y[m - 1];
            started = true;
        }
    }
    return started;
}

/* r = k * G. Returns false for k = 0. */
OUTLINE bool splitting_multiply_vartime(group_sum *r, const struct splitting_table *table,
                                        const uint64_t *k)
{
    struct splitting_sums sums;

    sums.used = 0;
    splitting_gather_vartime(&sums, table, k);
    return splitting_combine_vartime(r, &sums);
}

#endif
