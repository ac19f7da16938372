/* Algorithm 8 of "Efficient fixed base exponentiation and scalar multiplication based on a
 * multiplicative splitting exponent recoding", constant-time in branches, addresses and divisions.
 * The truncated Euclidean algorithm has been run beforehand, into the map. */
#ifndef SPLITTING_RECODE_H
#define SPLITTING_RECODE_H

#include <stdbool.h>

#include "backends/scan.h"
#include "base/check.h"
#include "base/words.h"
#include "splitting/table.h"

struct splitting_digit {
    uint16_t column;
    uint8_t multiplier; /* zero: the row adds nothing, and the column is some valid one */
    uint8_t negative;   /* 0 or 1 */
};

/* Divides (*high, low) by the map's chunk, for *high < chunk, and leaves the remainder in *high.
 * This is Algorithm 4 of "Improved division by invariant integers", with masks. */
INLINE uint64_t splitting_divide_word(const struct splitting_map *map, uint64_t *high, uint64_t low)
{
    uint128 estimate = (uint128)map->chunk_reciprocal * *high + ((uint128)*high << 64 | low);
    uint64_t quotient = (uint64_t)(estimate >> 64) + 1, fraction = (uint64_t)estimate;
    uint64_t remainder = low - quotient * map->chunk;

    mask over = words_less(&fraction, &remainder, 1);
    remainder += over & map->chunk;
    mask under = ~words_less(&remainder, &map->chunk, 1);
    *high = remainder - (under & map->chunk);
    return quotient + over - under;
}

/* Divides k by R^chunk_digits in place, and returns the remainder. */
INLINE uint64_t splitting_take_chunk(const struct splitting_map *map, uint64_t *k, size_t words)
{
    const unsigned up = map->chunk_shift, down = 64 - up;
    uint64_t remainder = k[words - 1] >> down;

    for (size_t i = words - 1; i > 0; i--)
        k[i] = splitting_divide_word(map, &remainder, k[i] << up | k[i - 1] >> down);
    k[0] = splitting_divide_word(map, &remainder, k[0] << up);
    return remainder >> up;
}

/* Divides a word by R in place, and returns the remainder. */
INLINE uint64_t splitting_take_digit(const struct splitting_map *map, uint64_t *word)
{
    uint64_t quotient = (uint64_t)((uint128)*word * map->radix_reciprocal >> 64);
    uint64_t excess = *word - (quotient + 1) * map->radix;
    mask exact = mask_is_negative((int64_t)excess);

    *word = quotient + 1 + exact;
    return excess + (exact & map->radix);
}

/* Writes the lowest table->rows digits of k in radix R, and returns the rest. Destroys k. */
INLINE uint64_t splitting_to_radix(uint16_t *digits, const struct splitting_table *table,
                                   uint64_t *k)
{
    const struct splitting_map *map = table->map;
    const size_t chunk_bits = 63 - map->chunk_shift;
    size_t bits = 64 * table->scalar_words, row = 0;
    uint64_t chunk = 0, weight = 1;

    for (unsigned left = 0; row < table->rows; row++, left--) {
        if (left == 0) {
            chunk = splitting_take_chunk(map, k, (bits + 63) / 64);
            bits -= bits > chunk_bits ? chunk_bits : 0;
            left = map->chunk_digits;
        }
        digits[row] = (uint16_t)splitting_take_digit(map, &chunk);
        if (row + 1 == table->rows)
            for (unsigned i = 1; i < left; i++)
                weight *= map->radix;
    }
    return k[0] * weight + chunk;
}

/* The code at a secret index. */
INLINE uint64_t splitting_code(const struct splitting_map *map, uint64_t index)
{
    uint64_t block[4];

    scan(block, 4, map->codes, 4, map->blocks, index >> 4);

    mask odd = mask_from_bit(index >> 2 & 1);
    uint64_t word = mask_select(mask_from_bit(index >> 3 & 1), mask_select(odd, block[3], block[2]),
                                mask_select(odd, block[1], block[0]));

    return word >> 16 * (index & 3) & 0xffff;
}

/* Reads an entry of `words` words by a masked scan. Past the top row, where digits are zero, it
 * gives some valid entry. */
INLINE void splitting_scan(uint64_t *entry, size_t words, const struct splitting_table *table,
                           size_t row, uint64_t column)
{
    const bool exists = row <= table->rows;

    scan(entry, words, splitting_row(table, exists ? row : 0), words,
         exists ? splitting_columns(table, row) : 1, column);
}

INLINE uint64_t splitting_code_vartime(const struct splitting_map *map, uint64_t index)
{
    return map->codes[index >> 2] >> 16 * (index & 3) & 0xffff;
}

/* `secret` is a compile-time constant: true reads the map by a masked scan, and false by index. */
INLINE void splitting_recode_as(struct splitting_digit *out, const struct splitting_table *table,
                                const uint64_t *value, bool secret)
{
    uint64_t k[SPLITTING_WORDS_MAX] = {0}, carry = SPLITTING_CARRY_BIAS;
    uint16_t digits[SPLITTING_ROWS_MAX];
    mask flip = 0;

    memcpy(k, value, 8 * table->scalar_words);
    if (table->order != NULL) {
        uint64_t plain[SPLITTING_WORDS_MAX], order[SPLITTING_WORDS_MAX] = {0};

        memcpy(plain, k, sizeof k);
        memcpy(order, table->order, 8 * table->scalar_words);
        flip = words_fold(k, plain, order, SPLITTING_WORDS_MAX);
    }

    uint64_t top = splitting_to_radix(digits, table, k);

    for (size_t row = 0; row < table->rows; row++) {
        const uint64_t index = digits[row] + carry;
        const uint64_t code =
            secret ? splitting_code(table->map, index) : splitting_code_vartime(table->map, index);

        carry = code & 15;
        out[row] = (struct splitting_digit){.column = (uint16_t)(code >> 8),
                                            .multiplier = code >> 4 & 7,
                                            .negative = (code >> 7 ^ flip) & 1};
    }

    top += carry - SPLITTING_CARRY_BIAS;
    mask negative = mask_is_negative((int64_t)top), used = ~mask_is_zero(top);
    top = (top ^ negative) - negative;
    CHECK(top <= table->top_columns);
    out[table->rows] = (struct splitting_digit){.column = (uint16_t)(top + used),
                                                .multiplier = used & 1,
                                                .negative = (negative ^ flip) & 1};
}

/* Writes table->rows + 1 digits; the last is for the top row. */
OUTLINE void splitting_recode(struct splitting_digit *out, const struct splitting_table *table,
                              const uint64_t *value)
{
    splitting_recode_as(out, table, value, true);
}

OUTLINE void splitting_recode_vartime(struct splitting_digit *out,
                                      const struct splitting_table *table, const uint64_t *value)
{
    splitting_recode_as(out, table, value, false);
}

#endif
