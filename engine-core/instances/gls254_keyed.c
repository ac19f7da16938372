/* The functions of gls254/keyed.h: the curve as a group for splitting/key_table_vartime.h. */
#include <stdbool.h>

#include "fastec/point.h"
#include "gls254/keyed.h"
#include "splitting/table.h"

#if GLS254_HAS_TABLES

#define GROUP_BATCH 48

typedef affine group_entry, group_spare;
typedef point group_sum;

INLINE void group_read(affine *entry, const struct splitting_table *table, const uint64_t *words,
                       bool negative)
{
    (void)table;
    *entry = affine_negate_if(mask_from_bit(negative), (affine){pair_load(words)});
}

INLINE void group_write(uint64_t *words, size_t stride, const point *sums, affine *spare,
                        size_t count)
{
    points_to_affine(spare, sums, count);
    for (size_t i = 0; i < count; i++)
        pair_store(words + i * stride, spare[i].xl);
}

#define group_lift(sum, entry) (*(sum) = point_from_affine(*(entry)))
#define group_add_entry(r, a, entry) point_add_affine(r, a, *(entry))
#define group_add point_add
#define group_double point_twice

#include "splitting/key_table_vartime.h"

/* The table is that of -A. */
static fastec_status build_vartime(void *memory, const void *key, void *scratch)
{
    const affine a = {pair_load(((const struct fastec_point *)key)->words)};
    const point base = point_from_affine(affine_negate(a));

    key_table_build_vartime(memory, &base, scratch);
    return FASTEC_OK;
}

const struct fastec_table_maker keyed_maker = {
    .cost = 24,
    .scratch_size = KEY_TABLE_SCRATCH,
    .size_vartime = key_table_size,
    .build_vartime = build_vartime,
};

/* An attacker may choose A, so the two products may be equal or opposite. */
void keyed_combine_vartime(point *r, const scalar *s, const scalar *e, const void *memory)
{
    const struct splitting_table table = key_table_in(memory);
    point fixed = point_identity(), keyed = point_identity();

    splitting_multiply_vartime(&fixed, &CURVE_TABLE, s->words);
    splitting_multiply_vartime(&keyed, &table, e->words);
    point_add_complete(r, &fixed, &keyed);
}

#endif
