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
 * A group that works on several rows side by side defines GROUP_WAYS, a group_mask with that many
 * lanes, and its own group_chosen() and group_fetch_rows(). Each lane of the result is then the
 * sum of that lane's rows.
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

#ifndef GROUP_WAYS
#define GROUP_WAYS 1

typedef mask group_mask;

INLINE group_mask group_chosen(const struct splitting_digit *digit, size_t multiplier)
{
    return mask_equal(digit->multiplier, multiplier);
}

INLINE void group_fetch_rows(group_entry *entry, const struct splitting_table *table, size_t row,
                             const struct splitting_digit *digit)
{
    group_fetch(entry, table, splitting_row(table, row), splitting_columns(table, row),
                digit->column, mask_from_bit(digit->negative));
}
#endif

struct splitting_accumulator {
    group_sum sum; /* meaningless while empty */
    group_mask empty;
};

INLINE size_t splitting_multipliers(const struct splitting_table *table)
{
    /* Every map has the multiplier 1. */
    if (table->map->multipliers == 0)
        __builtin_unreachable();
    return table->map->multipliers;
}

/* r += y, where either may be empty. */
INLINE void splitting_merge(group_sum *r, group_mask *empty, const struct splitting_accumulator *y)
{
    group_sum sum;

    group_add(&sum, r, &y->sum);
    group_copy_if(&sum, *empty, &y->sum);
    group_copy_if(r, ~y->empty, &sum);
    *empty &= y->empty;
}

/* r = sum(m * y[m - 1]) by double-and-add over all the multipliers m at once. Returns a mask that
 * is set when every accumulator is empty. */
OUTLINE group_mask splitting_combine(group_sum *r, const struct splitting_accumulator *y,
                                     size_t count)
{
    const size_t top_bit = count >= 4 ? 4 : count >= 2 ? 2 : 1;
    group_mask empty = y[count - 1].empty;

    *r = y[count - 1].sum;
    for (size_t bit = top_bit; bit > 0; bit >>= 1) {
        if (bit < top_bit)
            group_double(r, r);
        for (size_t m = bit < top_bit ? count : count - 1; m > 0; m--)
            if (m & bit)
                splitting_merge(r, &empty, &y[m - 1]);
    }
    return empty;
}

/* r = k * G, in constant time. Returns a mask that is set, and leaves r meaningless, for k = 0. */
OUTLINE group_mask splitting_multiply(group_sum *r, const struct splitting_table *table,
                                      const uint64_t *k)
{
    const size_t count = splitting_multipliers(table);
    struct splitting_digit digits[SPLITTING_ROWS_MAX + GROUP_WAYS] = {{0}};
    struct splitting_accumulator y[SPLITTING_MULTIPLIERS_MAX];
    group_entry entry;

    splitting_recode(digits, table, k);
    group_fetch_rows(&entry, table, 0, digits);
    for (size_t m = 0; m < count; m++) {
        group_lift(&y[m].sum, &entry);
        y[m].empty = ~group_chosen(digits, m + 1);
    }

    for (size_t row = GROUP_WAYS; row <= table->rows; row += GROUP_WAYS) {
        group_mask chosen[SPLITTING_MULTIPLIERS_MAX], empty = {0};
        group_sum sum = y[0].sum, first;

        for (size_t m = 0; m < count; m++) {
            chosen[m] = group_chosen(digits + row, m + 1);
            if (m > 0)
                group_copy_if(&sum, chosen[m], &y[m].sum);
            empty |= chosen[m] & y[m].empty;
        }
        group_fetch_rows(&entry, table, row, digits + row);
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

#endif
