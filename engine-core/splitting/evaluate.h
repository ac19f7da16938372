/* k * G from a splitting table (the paper's Algorithm 9), for any group.
 *
 * Define before including, with outputs that may alias inputs:
 *
 *   group_entry, group_sum                   an entry of the table, and an accumulator
 *   group_fetch(entry, table, row, columns, column, negative)
 *                                            +-row[column], by a masked scan of `columns` entries
 *   group_lift(sum, entry)                   sum = entry
 *   group_add_entry(r, a, entry)             r = a + entry
 *   group_add(r, a, b), group_double(r, a)
 *   group_copy_if(r, when, a)                r = when ? a : r
 *
 * The additions may be incomplete, because no operand that counts is the identity and no two are
 * equal or opposite. As a multiple of G, the sum or difference of two operands is an integer
 * sum(c[i] * e[i] * R^i) with 0 <= |c[i]|, |e[i]| < R. R is prime, so the lowest row that takes
 * part leaves a non-zero residue modulo R^(i+1), and the integer is not zero. Nor is it another
 * multiple of the order: scalars are at most half the order, and the generator of the table checks
 * the bound. Only empty accumulators and zero digits remain, and masks deal with those. */
#ifndef SPLITTING_EVALUATE_H
#define SPLITTING_EVALUATE_H

#include "splitting/recode.h"

struct splitting_accumulator {
    group_sum sum; /* meaningless while empty */
    mask empty;
};

INLINE const uint64_t *splitting_row(const struct splitting_table *table, size_t row)
{
    return table->entries + row * table->map->columns * table->entry_words;
}

INLINE void splitting_fetch(group_entry *entry, const struct splitting_table *table, size_t row,
                            struct splitting_digit digit)
{
    group_fetch(entry, table, splitting_row(table, row),
                row < table->rows ? table->map->columns : table->top_columns, digit.column,
                mask_from_bit(digit.negative));
}

/* r = sum(m * y[m - 1]) by double-and-add over all the multipliers m at once. Returns a mask that
 * is set when every accumulator is empty. */
OUTLINE mask splitting_combine(group_sum *r, const struct splitting_accumulator *y, size_t count)
{
    /* Every map has the multiplier 1. */
    if (count == 0)
        __builtin_unreachable();

    const size_t top_bit = count >= 4 ? 4 : count >= 2 ? 2 : 1;
    mask empty = y[count - 1].empty;

    *r = y[count - 1].sum;
    for (size_t bit = top_bit; bit > 0; bit >>= 1) {
        if (bit < top_bit)
            group_double(r, r);
        for (size_t m = bit < top_bit ? count : count - 1; m > 0; m--) {
            group_sum sum;

            if (!(m & bit))
                continue;
            group_add(&sum, r, &y[m - 1].sum);
            group_copy_if(&sum, empty, &y[m - 1].sum);
            group_copy_if(r, ~y[m - 1].empty, &sum);
            empty &= y[m - 1].empty;
        }
    }
    return empty;
}

/* r = k * G, in constant time. Returns a mask that is set, and leaves r meaningless, for k = 0. */
OUTLINE mask splitting_multiply(group_sum *r, const struct splitting_table *table,
                                const uint64_t *k)
{
    const size_t count = table->map->multipliers;
    struct splitting_digit digits[SPLITTING_ROWS_MAX + 1];
    struct splitting_accumulator y[SPLITTING_MULTIPLIERS_MAX];
    group_entry entry;

    splitting_recode(digits, table, k);
    splitting_fetch(&entry, table, 0, digits[0]);
    for (size_t m = 0; m < count; m++) {
        group_lift(&y[m].sum, &entry);
        y[m].empty = ~mask_equal(digits[0].multiplier, m + 1);
    }

    for (size_t row = 1; row <= table->rows; row++) {
        mask chosen[SPLITTING_MULTIPLIERS_MAX], empty = 0;
        group_sum sum = y[0].sum, first;

        for (size_t m = 0; m < count; m++) {
            chosen[m] = mask_equal(digits[row].multiplier, m + 1);
            if (m > 0)
                group_copy_if(&sum, chosen[m], &y[m].sum);
            empty |= chosen[m] & y[m].empty;
        }
        splitting_fetch(&entry, table, row, digits[row]);
        group_lift(&first, &entry);
        group_add_entry(&sum, &sum, &entry);
        group_copy_if(&sum, empty, &first);
        for (size_t m = 0; m < count; m++) {
            group_copy_if(&y[m].sum, chosen[m], &sum);
            y[m].empty &= ~chosen[m];
        }
    }
    return splitting_combine(r, y, count);
}

/* The same for a public k, reading one entry of each row. */
OUTLINE mask splitting_multiply_vartime(group_sum *r, const struct splitting_table *table,
                                        const uint64_t *k)
{
    struct splitting_digit digits[SPLITTING_ROWS_MAX + 1];
    struct splitting_accumulator y[SPLITTING_MULTIPLIERS_MAX];
    group_entry entry;

    splitting_recode(digits, table, k);
    group_fetch(&entry, table, table->entries, 1, 0, 0);
    for (size_t m = 0; m < table->map->multipliers; m++) {
        group_lift(&y[m].sum, &entry);
        y[m].empty = ~(mask)0;
    }

    for (size_t row = 0; row <= table->rows; row++) {
        struct splitting_digit digit = digits[row];

        if (digit.multiplier == 0)
            continue;

        struct splitting_accumulator *target = &y[digit.multiplier - 1];

        group_fetch(&entry, table, splitting_row(table, row) + digit.column * table->entry_words, 1,
                    0, mask_from_bit(digit.negative));
        if (target->empty)
            group_lift(&target->sum, &entry);
        else
            group_add_entry(&target->sum, &target->sum, &entry);
        target->empty = 0;
    }
    return splitting_combine(r, y, table->map->multipliers);
}

#endif
