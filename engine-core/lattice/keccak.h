/* Keccak-f[1600] of FIPS 202 on KECCAK_WAYS states at once, and a sponge in each of them. */
#ifndef LATTICE_KECCAK_H
#define LATTICE_KECCAK_H

#include "base/bytes.h"
#include "constants.h"
#include "kernels/keccak.h"

/* Word (x, y) is at x + 5y. */
union keccak {
    keccak_word all[25];
    uint64_t way[25][KECCAK_WAYS];
};

/* `parity` has the sums of the columns of `in`, and gets those of `out`. */
INLINE KECCAK_TARGET void keccak_round(keccak_word out[25], const keccak_word in[25],
                                       keccak_word parity[5], uint64_t constant)
{
    keccak_word theta[5];

    UNROLL_ALWAYS
    for (size_t x = 0; x < 5; x++)
        theta[x] = parity[(x + 4) % 5] ^ keccak_rotate(parity[(x + 1) % 5], 1);
    UNROLL_ALWAYS
    for (size_t y = 0; y < 5; y++) {
        keccak_word row[5];

        /* theta, rho and pi */
        UNROLL_ALWAYS
        for (size_t x = 0; x < 5; x++) {
            const size_t column = (x + 3 * y) % 5, from = column + 5 * x;

            row[x] = keccak_rotate(in[from] ^ theta[column], keccak_rotations[from]);
        }
        /* chi and iota */
        UNROLL_ALWAYS
        for (size_t x = 0; x < 5; x++) {
            keccak_word word = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);

            if (x == 0 && y == 0)
                word ^= constant;
            out[x + 5 * y] = word;
            parity[x] = y == 0 ? word : parity[x] ^ word;
        }
        /* A compiler that tried to keep the state in too few registers would only move it about. */
        if (!KECCAK_IN_REGISTERS)
            __asm__ volatile("" : : "r"(out), "r"(in) : "memory");
    }
}

OUTLINE KECCAK_TARGET void keccak_permute(union keccak *state)
{
    keccak_word copy[25], other[25], parity[5], *words = KECCAK_IN_REGISTERS ? copy : state->all;

    UNROLL_ALWAYS
    for (size_t x = 0; x < 5; x++) {
        UNROLL_ALWAYS
        for (size_t i = x; i < 25; i += 5) {
            words[i] = state->all[i];
            parity[x] = i == x ? words[i] : parity[x] ^ words[i];
        }
    }
    for (size_t round = 0; round < 24; round += 2) {
        keccak_round(other, words, parity, keccak_constants[round]);
        keccak_round(words, other, parity, keccak_constants[round + 1]);
    }
    UNROLL_ALWAYS
    for (size_t i = 0; i < 25; i++)
        state->all[i] = words[i];
}

/* A function of FIPS 202: its rate in bytes, and its suffix with the first bit of the padding. */
struct sponge_kind {
    uint8_t rate, suffix;
};

enum { SHAKE128_RATE = 168 };

#define SHAKE128 ((struct sponge_kind){SHAKE128_RATE, 0x1f})
#define SHAKE256 ((struct sponge_kind){136, 0x1f})
#define SHA3_256 ((struct sponge_kind){136, 0x06})
#define SHA3_512 ((struct sponge_kind){72, 0x06})

struct sponge {
    struct sponge_kind kind;
    const uint8_t *in; /* what is left to absorb, or NULL once the padding is in */
    size_t len;
};

INLINE void sponge_clear(union keccak *state, size_t way)
{
    UNROLL_ALWAYS
    for (size_t i = 0; i < 25; i++)
        state->way[i][way] = 0;
}

/* Adds the next block of input, if there is one. A permutation must follow. */
INLINE void sponge_absorb(union keccak *state, size_t way, struct sponge *sponge)
{
    const size_t rate = sponge->kind.rate, len = sponge->len < rate ? sponge->len : rate;
    const uint8_t *in = sponge->in;
    uint64_t word;

    if (in == NULL)
        return;
#pragma GCC unroll 4
    for (size_t i = 0; i < len / 8; i++) {
        words_from_le(&word, in + 8 * i, 1);
        state->way[i][way] ^= word;
    }
    sponge->len -= len;
    sponge->in = len == rate ? in + len : NULL;
    if (len == rate)
        return;
    word = sponge->kind.suffix;
    for (size_t i = len; i % 8 != 0; i--)
        word = word << 8 | in[i - 1];
    state->way[len / 8][way] ^= word;
    state->way[rate / 8 - 1][way] ^= UINT64_C(1) << 63;
}

/* Reads the start of the current block of output. len is a multiple of 8, and at most the rate. */
INLINE void sponge_squeeze(uint8_t *out, size_t len, const union keccak *state, size_t way)
{
#pragma GCC unroll 7
    for (size_t i = 0; i < len / 8; i++)
        words_to_le(out + 8 * i, &state->way[i][way], 1);
}

#endif
