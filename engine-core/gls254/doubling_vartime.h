/* Left-to-right 2-GLV double-and-add, for public scalars and points: section 4.2 of "Two is the
 * fastest prime". */
#ifndef GLS254_DOUBLING_VARTIME_H
#define GLS254_DOUBLING_VARTIME_H

#include <stdbool.h>

#include "gls254/naf_vartime.h"

/* The most odd multiples that one call computes, over all its points. */
enum { DOUBLING_MULTIPLES_MAX = 8 };

/* One product in a sum: a recoded scalar, and P, 3P, 5P, ... as far as its digits go. */
struct doubling_term {
    const struct split_naf *naf;
    const uint64_t *multiples; /* pairs, as pair_load reads them */
};

/* Writes P, 3P, 5P, ... for each point in turn: `count` of them, and at least 2. (2i + 1)P is twice
 * the one of iP and (i + 1)P that is odd, plus or minus P. */
OUTLINE void odd_multiples(uint64_t *multiples, size_t count, const affine *points, size_t number)
{
    point projective[DOUBLING_MULTIPLES_MAX];
    affine found[DOUBLING_MULTIPLES_MAX];

    /* Neighbours belong to different points, and so do not wait for each other. */
    for (size_t j = 0; j < number; j++)
        projective[j] = point_from_affine(found[j] = points[j]);
    for (size_t i = 1; i < count; i++)
        for (size_t j = 0; j < number; j++)
            point_double_add(&projective[i * number + j], &projective[i / 2 * number + j],
                             i % 2 ? points[j] : affine_negate(points[j]));
    points_to_affine(found + number, projective + number, (count - 1) * number);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < number; j++)
            pair_store(multiples + (j * count + i) * PAIR_WORDS, found[i * number + j].xl);
}

/* The addends at one digit position: bit i of `rows` is set for row i, where each term has two
 * rows. */
struct column {
    const struct doubling_term *terms;
    size_t place;
    unsigned rows;
};

INLINE affine column_take_vartime(struct column *column)
{
    const size_t i = (size_t)__builtin_ctz(column->rows);
    const struct doubling_term *term = &column->terms[i / 2];
    const int digit = (int)term->naf->digits[i % 2][column->place];
    const uint64_t *entry = term->multiples + naf_index_vartime(digit) * PAIR_WORDS;

    column->rows &= column->rows - 1;
    return naf_apply_unit_vartime((affine){pair_load(entry)}, i % 2, digit);
}

/* q += the column's addends, with no exception. */
OUTLINE void column_add_vartime(point *q, struct column column)
{
    while (column.rows != 0) {
        const affine addend = column_take_vartime(&column);

        point_accumulate_vartime(q, &addend);
    }
}

/* q = 2q + the column's addends, likewise. */
INLINE void plain_step_vartime(point *q, struct column column)
{
    point_twice(q, q);
    column_add_vartime(q, column);
}

/* The same by the fused formulas. An exception makes Z zero, and every later step keeps it so. */
INLINE void fused_step_vartime(point *q, struct column column)
{
    if (column.rows == 0) {
        point_double(q, q);
        return;
    }

    const affine first = column_take_vartime(&column);

    if (column.rows == 0)
        point_double_add(q, q, first);
    else
        point_double_add_two(q, q, first, column_take_vartime(&column));
    while (column.rows != 0)
        point_add_affine(q, q, column_take_vartime(&column));
}

/* The `rows` of each position. Zero digits fall at random, so a branch for each would cost more.
 * Returns the number of positions. */
INLINE size_t mark_digits(uint16_t present[NAF_DIGITS], const struct doubling_term *terms,
                          size_t count)
{
    size_t places = 0;

    UNROLL
    for (size_t i = 0; i < count; i++)
        places = terms[i].naf->count > places ? terms[i].naf->count : places;
    for (size_t j = 0; j < places; j += 4) {
        uint64_t marks = 0, digits;

        UNROLL
        for (size_t i = 0; i < 2 * count; i++) {
            memcpy(&digits, terms[i / 2].naf->digits[i % 2] + j, 8);
            marks |= (digits & 0x0001000100010001) << i;
        }
        memcpy(present + j, &marks, 8);
    }
    return places;
}

/* r = the sum of the terms, at most four, with their digits below `lowest` dropped and the rest
 * moved down. */
INLINE void double_and_add_vartime(point *r, const struct doubling_term *terms, size_t count,
                                   size_t lowest)
{
    uint16_t present[NAF_DIGITS];
    size_t top = mark_digits(present, terms, count);

    *r = point_identity();
    while (top > lowest && point_is_identity(r)) {
        top--;
        column_add_vartime(r, (struct column){terms, top, present[top]});
    }

    /* In plain C the fused formulas would spill 8 KB. */
    if (FE_HAS_CLMUL) {
        point q = *r;

        for (size_t j = top; j-- > lowest;)
            fused_step_vartime(&q, (struct column){terms, j, present[j]});
        if (!point_is_identity(&q)) {
            *r = q;
            return;
        }
    }
    for (size_t j = top; j-- > lowest;)
        plain_step_vartime(r, (struct column){terms, j, present[j]});
}

#endif
