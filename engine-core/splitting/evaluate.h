/* k * G from a splitting table, for any group: Algorithm 9 of "Efficient fixed base exponentiation
 * and scalar multiplication based on a multiplicative splitting exponent recoding".
 *
 * Define before including, with outputs that may alias inputs:
 *
 *   group_entry, group_sum                   an entry of the table, and an accumulator
 *   group_fetch(entry, table, row, columns, column, negative)
 *                                            +-row[column], by a masked scan of `columns` entries
 *   group_lift(sum, entry)                   sum = entry
 *   group_add_entry(r, a, entry)             r = a + entry
 *   group_add(r, a, b)                       r = a + b; r is never a or b
 *   group_double(r, a)
 *   group_copy_if(r, when, a)                r = when ? a : r
 *
 * GROUP_MULTIPLIERS, if defined, is the most multipliers that a table has, and saves stack.
 * GROUP_COPY(r, a), if defined, is a faster assignment of a sum.
 *
 * A group whose additions have no exceptions defines GROUP_IDENTITY(sum), which sets a sum to the
 * identity. Its accumulators are then never empty, and k may be zero.
 *
 * A group that works on several rows side by side defines GROUP_WAYS, a group_mask with that many
 * lanes, and its own group_chosen() and group_fetch_rows(). Each lane of the result is then the
 * sum of that lane's rows.
 *
 * Otherwise the additions may be incomplete, because no operand whose result is kept is the
 * identity and no two are equal or opposite. As a multiple of G, the sum or difference of two
 * operands is an integer sum(c[i] * e[i] * R^i), in which some c[i] is not zero; take the lowest
 * such row. Below the top, 0 < |c[i]|, |e[i]| < R and R is prime, so the integer is not zero modulo
 * R^(i+1). The top row's e[i] may reach R, but if that row is the lowest it is the only one, and
 * its term is not zero. Nor is the integer another multiple of the order: scalars are at most half
 * the order, and the generator of the table checks the bound. Masks deal with empty accumulators
 * and zero digits. */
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

#ifndef GROUP_COPY
#define GROUP_COPY(r, a) (*(r) = *(a))
#endif

#ifndef GROUP_MULTIPLIERS
#define GROUP_MULTIPLIERS SPLITTING_MULTIPLIERS_MAX
#endif

/* A multiplication's accumulators, and the entry being added. */
struct splitting_scratch {
    struct splitting_accumulator y[GROUP_MULTIPLIERS];
    group_entry entry;
};

INLINE size_t splitting_multipliers(const struct splitting_table *table)
{
    CHECK(table->map->multipliers <= GROUP_MULTIPLIERS);
    /* Every map has the multiplier 1. */
    if (table->map->multipliers == 0 || table->map->multipliers > GROUP_MULTIPLIERS)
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
OUTLINE group_mask splitting_combine(group_sum *r, struct splitting_scratch *scratch, size_t count)
{
    const size_t top_bit = count >= 4 ? 4 : count >= 2 ? 2 : 1;
    const struct splitting_accumulator *y = scratch->y;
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

#ifdef GROUP_IDENTITY

INLINE size_t splitting_start(struct splitting_scratch *scratch,
                              const struct splitting_table *table,
                              const struct splitting_digit *digits)
{
    (void)digits;
    for (size_t m = 0; m < splitting_multipliers(table); m++) {
        GROUP_IDENTITY(&scratch->y[m].sum);
        scratch->y[m].empty = 0;
    }
    return 0;
}

#define splitting_restart_if(sum, when, entry) ((void)(when))

#else

/* Fills the accumulators, and returns the first row that is not in them. */
INLINE size_t splitting_start(struct splitting_scratch *scratch,
                              const struct splitting_table *table,
                              const struct splitting_digit *digits)
{
    group_fetch_rows(&scratch->entry, table, 0, digits);
    for (size_t m = 0; m < splitting_multipliers(table); m++) {
        group_lift(&scratch->y[m].sum, &scratch->entry);
        scratch->y[m].empty = ~group_chosen(digits, m + 1);
    }
    return GROUP_WAYS;
}

/* sum = when ? entry : sum */
INLINE void splitting_restart_if(group_sum *sum, group_mask when, const group_entry *entry)
{
    group_sum lifted;

    group_lift(&lifted, entry);
    group_copy_if(sum, when, &lifted);
}

#endif

/* Adds each row's entry to the accumulator of its multiplier. `sum` is a temporary. */
OUTLINE void splitting_gather(struct splitting_scratch *restrict scratch, group_sum *restrict sum,
                              const struct splitting_table *table, const uint64_t *k)
{
    const size_t count = splitting_multipliers(table);
    struct splitting_digit digits[SPLITTING_ROWS_MAX + GROUP_WAYS] = {{0}};
    struct splitting_accumulator *y = scratch->y;

    splitting_recode(digits, table, k);
    for (size_t row = splitting_start(scratch, table, digits); row <= table->rows;
         row += GROUP_WAYS) {
        group_mask chosen[GROUP_MULTIPLIERS], empty = {0};

        GROUP_COPY(sum, &y[0].sum);
        for (size_t m = 0; m < count; m++) {
            chosen[m] = group_chosen(digits + row, m + 1);
            if (m > 0)
                group_copy_if(sum, chosen[m], &y[m].sum);
            empty |= chosen[m] & y[m].empty;
        }
        group_fetch_rows(&scratch->entry, table, row, digits + row);
        group_add_entry(sum, sum, &scratch->entry);
        splitting_restart_if(sum, empty, &scratch->entry);
        for (size_t m = 0; m < count; m++) {
            group_copy_if(&y[m].sum, chosen[m], sum);
            y[m].empty &= ~chosen[m];
        }
    }
}

/* r = k * G, in constant time. Returns a mask that is set, and leaves r meaningless, for k = 0. */
INLINE group_mask splitting_multiply_in(struct splitting_scratch *scratch, group_sum *r,
                                        const struct splitting_table *table, const uint64_t *k)
{
    splitting_gather(scratch, r, table, k);
    return splitting_combine(r, scratch, splitting_multipliers(table));
}

/* The same, with the scratch on the stack. */
OUTLINE group_mask splitting_multiply(group_sum *r, const struct splitting_table *table,
                                      const uint64_t *k)
{
    struct splitting_scratch scratch;

    return splitting_multiply_in(&scratch, r, table, k);
}

#endif
