/* Builds the splitting table of a public base at run time, for any group.
 *
 * Only the entries that the table keeps are computed, a column at a time, so that all the rows
 * share one division. Define before including: the group of splitting/evaluate_vartime.h, and
 *
 *   GROUP_BATCH, group_spare      how many sums share a division, and the scratch of each
 *   group_write(words, stride, sums, spare, count)      writes sums as entries, `stride` apart
 *
 * A group that can add entries directly, without accumulators, defines GROUP_ADD_ENTRIES to replace
 * the generic code of splitting_add_batch().
 *
 * The operands of an addition are multiples of one row's base by numbers below its order, and so is
 * their sum. They are equal only if they are the same entry, and are then doubled. */
#ifndef SPLITTING_BUILD_VARTIME_H
#define SPLITTING_BUILD_VARTIME_H

#include "splitting/evaluate_vartime.h"

struct splitting_build_scratch {
    group_sum sums[GROUP_BATCH], base, next, spare_sum;
    group_entry entry;
    group_spare spare[GROUP_BATCH];
};

INLINE void splitting_add_batch(const struct splitting_additions *batch,
                                const struct splitting_table *table,
                                struct splitting_build_scratch *scratch)
{
#ifdef GROUP_ADD_ENTRIES
    (void)table;
    GROUP_ADD_ENTRIES(batch, scratch->spare);
#else
    for (size_t i = 0; i < batch->count; i++) {
        const uint64_t *a = batch->a + i * batch->stride, *b = batch->b + i * batch->b_stride;
        group_sum *sum = &scratch->sums[i];

        group_read(&scratch->entry, table, a, false);
        group_lift(sum, &scratch->entry);
        group_read(&scratch->entry, table, b, false);
        if (a == b)
            group_double(sum, sum);
        else
            group_add_entry(sum, sum, &scratch->entry);
    }
    group_write(batch->sums, batch->stride, scratch->sums, scratch->spare, batch->count);
#endif
}

OUTLINE void splitting_add_vartime(struct splitting_additions all,
                                   const struct splitting_table *table,
                                   struct splitting_build_scratch *scratch)
{
    for (size_t done = 0; done < all.count; done += GROUP_BATCH) {
        const size_t at = done * all.stride, left = all.count - done;
        const struct splitting_additions batch = {
            all.sums + at, all.a + at,   all.b + done * all.b_stride,
            all.stride,    all.b_stride, left < GROUP_BATCH ? left : GROUP_BATCH};

        splitting_add_batch(&batch, table, scratch);
    }
}

/* scratch->base *= radix */
INLINE void splitting_next_base_vartime(struct splitting_build_scratch *scratch, uint64_t radix)
{
    scratch->next = scratch->base;
    for (int bit = 62 - __builtin_clzll(radix); bit >= 0; bit--) {
        group_double(&scratch->next, &scratch->next);
        if (radix >> bit & 1) {
            group_add(&scratch->spare_sum, &scratch->next, &scratch->base);
            scratch->next = scratch->spare_sum;
        }
    }
    scratch->base = scratch->next;
}

/* Writes the entries of a table of this shape for scratch->base. */
OUTLINE void splitting_build_vartime(uint64_t *entries, const struct splitting_table *table,
                                     struct splitting_build_scratch *scratch)
{
    const struct splitting_map *map = table->map;
    const size_t words = table->entry_words, row_words = map->columns * words;
    uint64_t *top = entries + table->rows * row_words;

    for (size_t row = 0, held = 0; row <= table->rows; row++) {
        scratch->sums[held++] = scratch->base;
        if (held == GROUP_BATCH || row == table->rows) {
            group_write(entries + (row + 1 - held) * row_words, row_words, scratch->sums,
                        scratch->spare, held);
            held = 0;
        }
        if (row < table->rows)
            splitting_next_base_vartime(scratch, map->radix);
    }
    for (const struct splitting_step *step = map->steps; step->sum != 0; step++) {
        const struct splitting_additions column = {entries + step->sum * words,
                                                   entries + step->a * words,
                                                   entries + step->b * words,
                                                   row_words,
                                                   row_words,
                                                   table->rows};

        splitting_add_vartime(column, table, scratch);
    }
    /* The top row doubles in length: its last entry so far is added to each. */
    for (size_t filled = 1; filled < table->top_columns; filled *= 2) {
        const size_t left = table->top_columns - filled;
        const struct splitting_additions more = {
            top + filled * words,         top, top + (filled - 1) * words, words, 0,
            left < filled ? left : filled};

        splitting_add_vartime(more, table, scratch);
    }
}

#endif
