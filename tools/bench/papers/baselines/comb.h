/* k G by combs of several blocks. With a spacing of 1 there are no doublings, and a comb is the
 * radix 2^block_teeth.
 *
 * The unsigned comb is Algorithms 2 and 3 of "Efficient fixed base exponentiation and scalar
 * multiplication based on a multiplicative splitting exponent recoding", and is read by index.
 *
 * The signed comb is that of "Fast and compact elliptic-curve cryptography". An odd k below 2^L is
 * the sum of (2 h[i] - 1) 2^i over the bits of h = (k + 2^L) / 2 rounded down, so no digit is zero
 * and no accumulator is ever empty. A doubling stands by for its last addition, which makes the
 * signed radix right for every scalar. A wider comb has other exceptional scalars, too few for a
 * random one to meet. */
#ifndef BASELINES_COMB_H
#define BASELINES_COMB_H

#include "baselines/multiples.h"

enum { COMB_WORDS = FE_WORDS + 1 };

/* Tooth i stands for 2^(i * spacing) G. Each block of teeth has a row. An unsigned row has every
 * sum of them but the empty one. A signed row has every signed sum in which the highest is
 * positive, and bit j of the column is set where tooth j is too. */
struct comb {
    bool is_signed;
    size_t spacing;
    size_t teeth;       /* in all: enough that teeth * spacing bits hold a scalar */
    size_t block_teeth; /* the last block may have fewer */
    size_t count;
    const uint64_t *entries;
};

INLINE size_t comb_teeth_from(const struct comb *comb, size_t first)
{
    return comb->teeth - first < comb->block_teeth ? comb->teeth - first : comb->block_teeth;
}

INLINE size_t comb_columns(const struct comb *comb, size_t teeth)
{
    return comb->is_signed ? ((size_t)1 << teeth) / 2 : ((size_t)1 << teeth) - 1;
}

static void comb_multiple(mpz_t k, const void *table, size_t index)
{
    const struct comb *comb = table;
    const size_t columns = comb_columns(comb, comb->block_teeth);
    const size_t first = index / columns * comb->block_teeth, teeth = comb_teeth_from(comb, first);
    const size_t bits = index % columns + (comb->is_signed ? comb_columns(comb, teeth) : 1);

    for (size_t i = teeth; i-- > 0;) {
        mpz_mul_2exp(k, k, comb->spacing);
        if (bits >> i & 1)
            mpz_add_ui(k, k, 1);
        else
            mpz_sub_ui(k, k, comb->is_signed);
    }
    mpz_mul_2exp(k, k, first * comb->spacing);
}

OUTLINE const struct comb *comb_new(bool is_signed, size_t block_teeth, size_t spacing)
{
    struct comb *comb = allocate(sizeof *comb);

    *comb = (struct comb){is_signed, spacing, (FE_BITS + spacing - 1) / spacing, block_teeth, 0, 0};
    for (size_t first = 0; first < comb->teeth; first += block_teeth)
        comb->count += comb_columns(comb, comb_teeth_from(comb, first));
    comb->entries = multiples_new(comb->count, comb_multiple, comb);
    return comb;
}

/* The bits of k under the block that starts at tooth `first`, with the comb moved up by `offset`.
 */
INLINE uint64_t comb_bits(const struct comb *comb, const uint64_t *k, size_t first, size_t offset)
{
    const unsigned teeth = (unsigned)comb_teeth_from(comb, first);
    uint64_t bits = 0;

    if (comb->spacing == 1)
        return words_bits(k, first, teeth, COMB_WORDS);
    for (size_t i = 0, at = first * comb->spacing + offset; i < teeth; i++, at += comb->spacing)
        bits |= (k[at / 64] >> at % 64 & 1) << i;
    return bits;
}

/* r = k G, for k in [1, n). */
OUTLINE void comb_multiply_unsigned_vartime(struct xyzz *r, const struct comb *comb,
                                            const uint64_t *k)
{
    const size_t columns = comb_columns(comb, comb->block_teeth);
    struct running total = {r, false};
    uint64_t padded[COMB_WORDS] = {0};

    memcpy(padded, k, FE_WORDS * sizeof *k);
    for (size_t offset = comb->spacing; offset-- > 0;) {
        running_double_vartime(&total);
        for (size_t first = 0, row = 0; first < comb->teeth; first += comb->block_teeth, row++) {
            const uint64_t bits = comb_bits(comb, padded, first, offset);

            if (bits != 0)
                running_add_vartime(&total, comb->entries, row * columns + bits - 1, false);
        }
    }
}

/* The same for a signed comb. It is constant-time if its rows are `scanned`. */
INLINE void comb_multiply_signed(struct xyzz *r, const struct comb *comb, const uint64_t *k,
                                 bool scanned)
{
    const size_t row_words = AFFINE_WORDS * comb_columns(comb, comb->block_teeth);
    const mask even = ~mask_from_bit(k[0] & 1);
    uint64_t h[COMB_WORDS] = {0};
    struct affine entry = curve_generator;
    struct xyzz twice;

    words_sub(h, curve_order.value, k, FE_WORDS);
    words_select(h, even, h, k, FE_WORDS);
    words_shift_right(h, h, 1, FE_WORDS);
    words_insert(h, comb->teeth * comb->spacing - 1, 1, COMB_WORDS);

    for (size_t offset = comb->spacing; offset-- > 0;) {
        const uint64_t *row = comb->entries;

        for (size_t first = 0; first < comb->teeth; first += comb->block_teeth, row += row_words) {
            const size_t columns = comb_columns(comb, comb_teeth_from(comb, first));
            const uint64_t bits = comb_bits(comb, h, first, offset);
            const mask negative = mask_is_zero(bits & columns);
            const uint64_t column = (bits ^ negative) & (columns - 1);

            if (scanned)
                affine_fetch(&entry, row, columns, column, negative);
            else
                group_read(&entry, NULL, row + column * AFFINE_WORDS, negative != 0);
            if (first == 0 && offset == comb->spacing - 1)
                xyzz_from_affine(r, &entry);
            else
                xyzz_add_affine(r, r, &entry);
        }
        if (offset > 0)
            xyzz_double(r, r);
    }

    if (scanned || fe_is_zero(&r->zz)) {
        xyzz_from_affine(&twice, &entry);
        xyzz_double(&twice, &twice);
        xyzz_copy_if(r, fe_is_zero(&r->zz), &twice);
    }
    fe_negate_if(&r->y, even);
}

#endif
