/* Builds the splitting table of a public base at run time, for any group.
 *
 * Only the entries that the table keeps are computed, a column at a time, so that all the rows
 * share one division. Define before including: the group of splitting/evaluate_vartime.h, and
 *
 *   GROUP_BATCH, group_spare      how many sums share a division, and the room that each needs
 *   group_write(words, stride, sums, spare, count)      writes sums as entries, `stride` apart
 *
 * A group that can add entries without leaving their form defines GROUP_ADD_ENTRIES instead of
 * leaving that to splitting_add_batch().
 *
 * The operands of an addition are multiples of one row's base by numbers below its order, and so is
 * their sum. They are equal only if they are the same entry, and are then doubled. */
#ifndef SPLITTING_BUILD_VARTIME_H
#define SPLITTING_BUILD_VARTIME_H

#include "splitting/evaluate_vartime.h"

struct splitting_build_room {
    group_sum sums[GROUP_BATCH], base, next, spare_sum;
    group_entry entry;
    group_spare spare[GROUP_BATCH];
};

INLINE void splitting_add_batch(const struct splitting_additions *batch,
                                const struct splitting_table *table,
                                struct splitting_build_room *room)
{
#ifdef GROUP_ADD_ENTRIES
    (void)table;
    GROUP_ADD_ENTRIES(batch, room->spare);
#else
    for (size_t i = 0; i < batch->count; i++) {
        const uint64_t *a = batch->a + i * batch->stride, *b = batch->b + i * batch->b_stride;
        group_sum *sum = &room->sums[i];

        group_read(&room->entry, table, a, false);
        group_lift(sum, &room->entry);
        group_read(&room->entry, table, b, false);
        if (a == b)
            group_double(sum, sum);
        else
            group_add_entry(sum, sum, &room->entry);
    }
    group_write(batch->sums, batch->stride, room->sums, room->spare, batch->count);
#endif
}

OUTLINE void splitting_add_vartime(struct splitting_additions all,
                                   const struct splitting_table *table,
                                   struct splitting_build_room *room)
{
    for (size_t done = 0; done < all.count; done += GROUP_BATCH) {
        const size_t at = done * all.stride, left = all.count - done;
        const struct splitting_additions batch = {
            all.sums + at, all.a + at,   all.b + done * all.b_stride,
            all.stride,    all.b_stride, left < GROUP_BATCH ? left : GROUP_BATCH};

        splitting_add_batch(&batch, table, room);
    }
}

/* room->base *= radix */
INLINE void splitting_next_base_vartime(struct splitting_build_room *room, uint64_t radix)
{
    room->next = room->base;
    for (int bit = 62 - __builtin_clzll(radix); bit >= 0; bit--) {
        group_double(&room->next, &room->next);
        if (radix >> bit & 1) {
            group_add(&room->spare_sum, &room->next, &room->base);
            room->next = room->spare_sum;
        }
    }
    room->base = room->next;
}

/* Writes the entries of a table of this shape for room->base. */
OUTLINE void splitting_build_vartime(uint64_t *entries, const struct splitting_table *table,
                                     struct splitting_build_room *room)
{
    const struct splitting_map *map = table->map;
    const size_t words = table->entry_words, row_words = map->columns * words;
    uint64_t *top = entries + table->rows * row_words;

    for (size_t row = 0, held = 0; row <= table->rows; row++) {
        room->sums[held++] = room->base;
        if (held == GROUP_BATCH || row == table->rows) {
            group_write(entries + (row + 1 - held) * row_words, row_words, room->sums, room->spare,
                        held);
            held = 0;
        }
        if (row < table->rows)
            splitting_next_base_vartime(room, map->radix);
    }
    for (const struct splitting_step *step = map->steps; step->sum != 0; step++) {
        const struct splitting_additions column = {entries + step->sum * words,
                                                   entries + step->a * words,
                                                   entries + step->b * words,
                                                   row_words,
                                                   row_words,
                                                   table->rows};

        splitting_add_vartime(column, table, room);
    }
    /* The top row doubles in length: its last entry so far is added to each. */
    for (size_t filled = 1; filled < table->top_columns; filled *= 2) {
        const size_t left = table->top_columns - filled;
        const struct splitting_additions more = {
            top + filled * words,         top, top + (filled - 1) * words, words, 0,
            left < filled ? left : filled};

        splitting_add_vartime(more, table, room);
    }
}

#endif
