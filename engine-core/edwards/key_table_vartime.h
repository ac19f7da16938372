/* The curve as a group for splitting/key_table_vartime.h. A key may have any order, so scalars are
 * not reduced, and its table may hold the identity. */
#ifndef EDWARDS_KEY_TABLE_VARTIME_H
#define EDWARDS_KEY_TABLE_VARTIME_H

#include "edwards/multiply.h"
#include "field/prime_batch.h"

#define GROUP_BATCH 48

typedef struct fe_inversion group_spare;

OUTLINE void group_write(uint64_t *words, size_t stride, const struct point *sums,
                         struct fe_inversion *spare, size_t count)
{
    _Static_assert(sizeof(struct projective) == sizeof(struct entry), "a sum waits in its entry");

    for (size_t i = 0; i < count; i++) {
        struct projective p;

        point_to_projective(&p, &sums[i]);
        memcpy(words + i * stride, &p, sizeof p);
        spare[i].value = p.z;
    }
    fe_invert_all(spare, count);
    for (size_t i = 0; i < count; i++) {
        struct entry *entry = (struct entry *)(words + i * stride);
        struct projective p;

        memcpy(&p, entry, sizeof p);
        fe_mul(&p.x, &p.x, &spare[i].value);
        fe_mul(&p.y, &p.y, &spare[i].value);
        fe_mul(&p.z, &p.x, &p.y);
        fe_sub(&entry->y_minus_x, &p.y, &p.x);
        fe_add(&entry->y_plus_x, &p.y, &p.x);
        fe_mul(&entry->xy_2d, &p.z, &edwards_2d);
    }
}

#include "splitting/key_table_vartime.h"

OUTLINE QUAD_TARGET void edwards_build_vartime(void *memory, const struct affine *p, void *scratch)
{
    struct point base;

    point_from_affine(&base, p);
    key_table_build_vartime(memory, &base, scratch);
}

/* r = s G + k P, from the table of P. */
OUTLINE void edwards_combine_tables_vartime(struct projective *r, const scalar *s, const scalar *k,
                                            const void *memory)
{
    const struct splitting_table table = key_table_in(memory);
    struct splitting_sums sums;
    struct point sum;

    sums.used = 0;
    splitting_gather_vartime(&sums, &CURVE_TABLE, s->w);
    splitting_gather_vartime(&sums, &table, k->w);
    if (!splitting_combine_vartime(&sum, &sums))
        point_identity(&sum);
    point_to_projective(r, &sum);
}

#endif
