/* Tables of any multiples of a curve's generator, for the baselines. */
#ifndef BASELINES_MULTIPLES_H
#define BASELINES_MULTIPLES_H

#include <gmp.h>

#include "support.h"
#include "weierstrass/key_table_vartime.h"

/* Sets k, which starts at zero, to the multiple that an entry holds. */
typedef void multiple_fn(mpz_t k, const void *table, size_t index);

/* No multiple may be zero modulo the order. */
OUTLINE const uint64_t *multiples_new(size_t count, multiple_fn *multiple, const void *table)
{
    static struct splitting_build_scratch scratch;
    uint64_t *entries = allocate(count * sizeof(struct affine));
    mpz_t k, order;

    mpz_init(k);
    mpz_roinit_n(order, curve_order.value, FE_WORDS);
    for (size_t i = 0, held = 0; i < count; i++) {
        uint64_t words[FE_WORDS] = {0};

        mpz_set_ui(k, 0);
        multiple(k, table, i);
        mpz_mod(k, k, order);
        mpz_export(words, NULL, -1, 8, 0, 0, k);
        require(splitting_multiply_vartime(&scratch.sums[held++], &CURVE_TABLE, words),
                "no multiple");
        if (held == GROUP_BATCH || i + 1 == count) {
            group_write(entries + (i + 1 - held) * AFFINE_WORDS, AFFINE_WORDS, scratch.sums,
                        scratch.spare, held);
            held = 0;
        }
    }
    mpz_clear(k);
    return entries;
}

/* A sum that may be empty. Its additions are incomplete, which no random scalar finds. */
struct running {
    struct xyzz *sum;
    bool started;
};

INLINE void running_add_vartime(struct running *r, const uint64_t *entries, size_t index,
                                bool negative)
{
    struct affine entry;

    group_read(&entry, NULL, entries + index * AFFINE_WORDS, negative);
    if (r->started)
        xyzz_add_affine(r->sum, r->sum, &entry);
    else
        xyzz_from_affine(r->sum, &entry);
    r->started = true;
}

INLINE void running_double_vartime(struct running *r)
{
    if (r->started)
        xyzz_double(r->sum, r->sum);
}

#endif
