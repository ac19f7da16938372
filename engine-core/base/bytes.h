/* Conversion between words and byte strings, on any byte order. len is public, at most 8n. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Swaps a word between the machine's order and little-endian. */
static inline uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline void words_from_le(uint64_t *r, const uint8_t *in, size_t n)
{
    memcpy(r, in, 8 * n);
    for (size_t i = 0; i < n; i++)
        r[i] = little_endian(r[i]);
}

static inline void words_to_le(uint8_t *out, const uint64_t *a, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        uint64_t word = little_endian(a[i]);

        memcpy(out + 8 * i, &word, 8);
    }
}

static inline void words_from_be(uint64_t *r, size_t n, const uint8_t *in, size_t len)
{
    for (size_t i = 0; i < n; i++) {
        uint64_t word = 0;

        if (len >= 8) {
            len -= 8;
            memcpy(&word, in + len, 8);
            word = __builtin_bswap64(little_endian(word));
        } else {
            for (; len > 0; len--)
                word = word << 8 | *in++;
        }
        r[i] = word;
    }
}

static inline void words_to_be(uint8_t *out, size_t len, const uint64_t *a)
{
    for (; len >= 8; len -= 8) {
        uint64_t word = little_endian(__builtin_bswap64(*a++));

        memcpy(out + len - 8, &word, 8);
    }
    for (size_t i = 0; i < len; i++)
        out[len - 1 - i] = (uint8_t)(*a >> 8 * i);
}

#endif
