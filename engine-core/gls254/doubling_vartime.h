/* Left-to-right 2-GLV double-and-add, for public scalars and points: section 4.2 of "Two is the
 * fastest prime". */
#ifndef GLS254_DOUBLING_VARTIME_H
#define GLS254_DOUBLING_VARTIME_H

#include <stdbool.h>

#include "gls254/naf_vartime.h"

enum {
    DOUBLING_WIDTH = 5,
    DOUBLING_MULTIPLES = 1 << (DOUBLING_WIDTH - 2),
    DOUBLING_TERMS_MAX = 2,
};

/* One product in a sum: a recoded scalar, and P, 3P, 5P, ... as far as its digits go. */
struct doubling_term {
    const struct split_naf *naf;
    const uint64_t *multiples; /* pairs, as pair_load reads them */
};

/* Writes P, 3P, 5P, ...: from 2 to DOUBLING_MULTIPLES of them. (2i + 1)P is twice the one of iP and
 * (i + 1)P that is odd, plus or minus P. */
OUTLINE void odd_multiples(uint64_t *multiples, size_t count, const affine *p)
{
    point projective[DOUBLING_MULTIPLES];
    affine found[DOUBLING_MULTIPLES];

    projective[0] = point_from_affine(*p);
    for (size_t i = 1; i < count; i++)
        point_double_add(&projective[i], &projective[i / 2], i % 2 ? *p : affine_negate(*p));
    found[0] = *p;
    points_to_affine(found + 1, projective + 1, count - 1);
    for (size_t i = 0; i < count; i++)
        pair_store(multiples + i * PAIR_WORDS, found[i].xl);
}

/* q + the sum of `count` addends, one at a time and with no exception. */
INLINE point sum_plainly_vartime(point q, const affine *addends, size_t count)
{
    for (size_t i = 0; i < count; i++)
        point_accumulate_vartime(&q, &addends[i]);
    return q;
}

INLINE point double_plainly_vartime(point q, const affine *addends, size_t count)
{
    point_twice(&q, &q);
    return sum_plainly_vartime(q, addends, count);
}

/* 2q + the sum of `count` addends, for any q. The fused formulas take the first one or two, unless
 * they meet an exception. Only the rare paths let a point's address escape, so that on the others
 * it stays in registers. In plain C the fused formulas would spill 8 KB. */
INLINE point doubling_step_vartime(point q, const affine *addends, size_t count)
{
    point sum;

    if (!FE_HAS_CLMUL)
        return double_plainly_vartime(q, addends, count);
    if (count == 0) {
        point_double(&sum, &q);
        return sum;
    }
    if (count == 1)
        point_double_add(&sum, &q, addends[0]);
    else
        point_double_add_two(&sum, &q, addends[0], addends[1]);
    if (point_is_identity(&sum))
        return double_plainly_vartime(q, addends, count);
    return count <= 2 ? sum : sum_plainly_vartime(sum, addends + 2, count - 2);
}

/* r = the sum of the terms, with their digits below `lowest` dropped and the rest moved down. */
INLINE void double_and_add_vartime(point *r, const struct doubling_term *terms, size_t count,
                                   size_t lowest)
{
    point q = point_identity();

    for (size_t j = NAF_DIGITS; j-- > lowest;) {
        affine addends[2 * DOUBLING_TERMS_MAX];
        unsigned present = 0;
        size_t found = 0;

        /* Zero digits fall at random, so one branch for them all costs less than one for each. */
        UNROLL
        for (size_t i = 0; i < 2 * count; i++)
            present |= (unsigned)(terms[i / 2].naf->digits[i % 2][j] & 1) << i;
        for (; present != 0; present &= present - 1) {
            const size_t i = (size_t)__builtin_ctz(present);
            const int digit = (int)terms[i / 2].naf->digits[i % 2][j];
            const uint64_t *entry = terms[i / 2].multiples + naf_index_vartime(digit) * PAIR_WORDS;

            addends[found++] = naf_turn_vartime((affine){pair_load(entry)}, i % 2, digit);
        }
        q = doubling_step_vartime(q, addends, found);
    }
    *r = q;
}

#endif
