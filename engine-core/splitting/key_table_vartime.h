/* The table of a public key on a unit's curve: the parts of its struct fastec_table_maker that do
 * not depend on the family.
 *
 * Define before including: the group of splitting/build_vartime.h. constants.h declares KEY_SHAPE,
 * a table without its entries. */
#ifndef SPLITTING_KEY_TABLE_VARTIME_H
#define SPLITTING_KEY_TABLE_VARTIME_H

#include "splitting/build_vartime.h"

/* The caller's memory has only FASTEC_ALIGNMENT, so the table and the scratch start inside it. */
_Static_assert(_Alignof(struct splitting_build_scratch) <= SPLITTING_ALIGNMENT,
               "too little padding");

enum { KEY_TABLE_SCRATCH = sizeof(struct splitting_build_scratch) + SPLITTING_ALIGNMENT };

OUTLINE size_t key_table_size(const void *key)
{
    (void)key;
    return splitting_size(&KEY_SHAPE) + SPLITTING_ALIGNMENT;
}

OUTLINE void key_table_build_vartime(void *memory, const group_sum *key, void *block)
{
    struct splitting_build_scratch *scratch = splitting_align(block);

    scratch->base = *key;
    splitting_build_vartime(splitting_align(memory), &KEY_SHAPE, scratch);
}

INLINE struct splitting_table key_table_in(const void *memory)
{
    struct splitting_table table = KEY_SHAPE;

    table.entries = splitting_align(memory);
    return table;
}

#endif
