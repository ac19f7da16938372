/* The curve as a group for splitting/key_table_vartime.h. */
#ifndef WEIERSTRASS_KEY_TABLE_VARTIME_H
#define WEIERSTRASS_KEY_TABLE_VARTIME_H

#include "field/prime_batch.h"
#include "weierstrass/fixed_base.h"

#define GROUP_BATCH 80
#define GROUP_ADD_ENTRIES affine_add_batch_vartime

typedef struct fe_inversion group_spare;

INLINE void group_write(uint64_t *words, size_t stride, const struct xyzz *sums,
                        struct fe_inversion *spare, size_t count)
{
    for (size_t i = 0; i < count; i++)
        spare[i].value = sums[i].zzz;
    fe_invert_all(spare, count);
    for (size_t i = 0; i < count; i++)
        xyzz_scale_down((struct affine *)(words + i * stride), &sums[i], &spare[i].value);
}

/* Chords and tangents in affine coordinates: 5M + 1S each, and one division for all. */
OUTLINE void affine_add_batch_vartime(const struct splitting_additions *batch,
                                      struct fe_inversion *spare)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct affine *a = (const struct affine *)(batch->a + i * batch->stride);
        const struct affine *b = (const struct affine *)(batch->b + i * batch->b_stride);

        if (a == b)
            spare[i].value = a->y;
        else
            fe_sub(&spare[i].value, &b->x, &a->x);
    }
    fe_invert_all(spare, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        const struct affine *a = (const struct affine *)(batch->a + i * batch->stride);
        const struct affine *b = (const struct affine *)(batch->b + i * batch->b_stride);
        struct affine *sum = (struct affine *)(batch->sums + i * batch->stride);
        fe slope, x, run;

        if (a == b)
            curve_tangent(&slope, &a->x, &fe_one);
        else
            fe_sub(&slope, &b->y, &a->y);
        fe_mul(&slope, &slope, &spare[i].value);
        fe_sqr_sub(&x, &slope, &a->x, &b->x);
        fe_sub(&run, &a->x, &x);
        fe_mul_sub(&sum->y, &slope, &run, &a->y);
        sum->x = x;
    }
}

#include "splitting/key_table_vartime.h"

#endif
