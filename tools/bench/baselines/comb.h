/* k G by the signed comb of "Fast and compact elliptic-curve cryptography", in constant time. With
 * a spacing of 1 there are no doublings, and it is the signed radix 2^block_teeth with odd digits.
 *
 * An odd k below 2^L is the sum of (2 h[i] - 1) 2^i over the bits of h = (k + 2^L) / 2 rounded
 * down, so no digit is zero and no accumulator is ever empty.
 *
 * A doubling stands by for the last addition, which makes the signed radix right for every scalar.
 * A wider comb has other exceptional scalars, too few for a random one to meet. */
#ifndef BASELINES_COMB_H
#define BASELINES_COMB_H

#include "baselines/tables.h"
#include "weierstrass/affine.h"

enum { COMB_WORDS = FE_WORDS + 1 };

/* The point for the block that starts at tooth `first`, with the comb moved up by `offset` bits. */
INLINE void comb_fetch(struct affine *r, const struct comb_table *table, const uint64_t *row,
                       const uint64_t *h, size_t first, size_t offset)
{
    const size_t rest = table->teeth - first;
    const unsigned teeth = (unsigned)(rest < table->block_teeth ? rest : table->block_teeth);
    const size_t columns = ((size_t)1 << teeth) / 2;
    uint64_t bits = 0;

    if (table->spacing == 1) {
        bits = words_bits(h, first, teeth, COMB_WORDS);
    } else {
        for (size_t i = 0, at = first * table->spacing + offset; i < teeth;
             i++, at += table->spacing)
            bits |= (h[at / 64] >> at % 64 & 1) << i;
    }

    const mask negative = mask_is_zero(bits & columns);

    affine_fetch(r, row, columns, (bits ^ negative) & (columns - 1), negative);
}

/* r = k G, for k in [1, n). */
OUTLINE void comb_multiply(struct xyzz *r, const struct comb_table *table, const uint64_t *k)
{
    const size_t row_words = AFFINE_WORDS * ((size_t)1 << table->block_teeth) / 2;
    const mask even = ~mask_from_bit(k[0] & 1);
    uint64_t h[COMB_WORDS] = {0};
    struct affine entry = curve_generator;
    struct xyzz twice;

    words_sub(h, curve_order.value, k, FE_WORDS);
    words_select(h, even, h, k, FE_WORDS);
    words_shift_right(h, h, 1, FE_WORDS);
    words_insert(h, table->teeth * table->spacing - 1, 1, COMB_WORDS);

    for (size_t offset = table->spacing; offset-- > 0;) {
        const uint64_t *row = table->entries;

        for (size_t first = 0; first < table->teeth; first += table->block_teeth) {
            comb_fetch(&entry, table, row, h, first, offset);
            if (first == 0 && offset == table->spacing - 1)
                xyzz_from_affine(r, &entry);
            else
                xyzz_add_affine(r, r, &entry);
            row += row_words;
        }
        if (offset > 0)
            xyzz_double(r, r);
    }

    xyzz_from_affine(&twice, &entry);
    xyzz_double(&twice, &twice);
    xyzz_copy_if(r, fe_is_zero(&r->zz), &twice);
    fe_negate_if(&r->y, even);
}

#endif
