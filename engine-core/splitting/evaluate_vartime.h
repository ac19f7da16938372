/* k * G from a splitting table for a public k. Define the group of splitting/evaluate.h
 * before including. */
#ifndef SPLITTING_EVALUATE_VARTIME_H
#define SPLITTING_EVALUATE_VARTIME_H

#include "splitting/evaluate.h"

/* As splitting_multiply(), but reading one entry of each row. */
OUTLINE mask splitting_multiply_vartime(group_sum *r, const struct splitting_table *table,
                                        const uint64_t *k)
{
    const size_t count = splitting_multipliers(table);
    struct splitting_digit digits[SPLITTING_ROWS_MAX + 1];
    struct splitting_room room;
    struct splitting_accumulator *y = room.y;
    group_entry entry;

    splitting_recode(digits, table, k);
    group_fetch(&entry, table, table->entries, 1, 0, 0);
    for (size_t m = 0; m < count; m++) {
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
    return splitting_combine(r, &room, count);
}

#endif
