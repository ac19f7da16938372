/* A multiplicative-splitting table for a fixed base G, after "Efficient fixed base exponentiation
 * and scalar multiplication based on a multiplicative splitting exponent recoding", section IV.
 *
 * A scalar is written in a prime radix R, and the map turns each digit into
 *
 *     digit + carry in = sign * multiplier * e[column] + carry out * R
 *
 * so that row i need only hold e[column] * R^i * G. What is left above the last row is one signed
 * integer t, and the top row holds t * R^rows * G for t = 1, 2, ... directly.
 * generate/splitting.py makes the maps and the generators' tables, and build_vartime.h all others.
 */
#ifndef SPLITTING_TABLE_H
#define SPLITTING_TABLE_H

#include <stddef.h>
#include <stdint.h>

enum {
    SPLITTING_WORDS_MAX = 9, /* of a scalar */
    SPLITTING_ROWS_MAX = 128,
    SPLITTING_MULTIPLIERS_MAX = 7,
    SPLITTING_CARRY_BIAS = 8, /* carries lie in [-8, 8) */
    SPLITTING_ALIGNMENT = 64,
};

/* In every row, column `sum` becomes column a plus column b. */
struct splitting_step {
    uint8_t sum, a, b;
};

struct splitting_map {
    uint64_t radix;
    size_t multipliers; /* they are 1, 2, ... up to this */
    size_t columns;
    size_t carry_max; /* in magnitude, and at least 1 */

    /* These fill a row from its column 0, whose value is 1. They end with a `sum` of zero. */
    const struct splitting_step *steps;

    /* A 16-bit code for each value of digit + carry + bias, sixteen codes to a block of four words.
     * From bit 0 up: carry + bias (4 bits), multiplier (3; zero for a zero digit), sign (1) and
     * column (8). */
    const uint64_t *codes;
    size_t blocks;

    /* For dividing without a divide instruction. `chunk` is R^chunk_digits, the largest power below
     * 2^63, shifted left by chunk_shift to set its top bit. */
    uint64_t radix_reciprocal; /* floor(2^64 / R) */
    uint64_t chunk;
    uint64_t chunk_reciprocal; /* floor((2^128 - 1) / chunk) - 2^64 */
    unsigned chunk_shift, chunk_digits;
};

struct splitting_table {
    const struct splitting_map *map;
    size_t rows;        /* not counting the top row */
    size_t top_columns; /* the largest |t| */
    size_t entry_words;
    const uint64_t *entries; /* row by row, then the top row */

    size_t scalar_words;
    /* The order n of G. A scalar k in [0, n) is replaced by -(n - k) when that is smaller. NULL in
     * a table made for scalars with a bound far below n. */
    const uint64_t *order;
};

/* For i below `count`, the entry at sums + i * stride becomes the one at a + i * stride plus the
 * one at b + i * b_stride. It may be either of its own operands. */
struct splitting_additions {
    uint64_t *sums;
    const uint64_t *a, *b;
    size_t stride, b_stride, count;
};

static inline const uint64_t *splitting_row(const struct splitting_table *table, size_t row)
{
    return table->entries + row * table->map->columns * table->entry_words;
}

static inline size_t splitting_columns(const struct splitting_table *table, size_t row)
{
    return row < table->rows ? table->map->columns : table->top_columns;
}

/* Of the entries, in bytes. */
static inline size_t splitting_size(const struct splitting_table *table)
{
    return 8 * table->entry_words * (table->rows * table->map->columns + table->top_columns);
}

/* The first multiple of SPLITTING_ALIGNMENT in some memory. */
static inline void *splitting_align(const void *memory)
{
    return (char *)memory + -(uintptr_t)memory % SPLITTING_ALIGNMENT;
}

#endif
