/* Runs each function of lattice/modq.h on every input that it allows, and each kernel that moves
 * lanes on every value in every lane, against plain integers. Prints the functions that passed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bounds.h"
#include "lattice/modq.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__func__, #condition))

static _Noreturn void fail(const char *function, const char *condition)
{
    printf("%s fails: %s\n", function, condition);
    exit(EXIT_FAILURE);
}

union lanes {
    vec16 all;
    int16_t lane[16];
};

/* first, first + 1 and so on, as far as `last`. */
static union lanes counting(int first, int last)
{
    union lanes a;

    for (int i = 0; i < 16; i++)
        a.lane[i] = (int16_t)(first + i < last ? first + i : last);
    return a;
}

static int residue(int64_t a)
{
    return (int)((a % Q + Q) % Q);
}

static void mul(void)
{
    for (int first = INT16_MIN; first <= INT16_MAX; first += 16) {
        const union lanes a = counting(first, INT16_MAX);

        for (int b = 1 - Q; b < Q; b++) {
            const union lanes r = {modq_mul(a.all, vec16_of((int16_t)b))};
            int wrong = 0;

            for (size_t i = 0; i < 16; i++)
                wrong |= (r.lane[i] * 65536 - a.lane[i] * b) % Q
                         | (abs(r.lane[i]) > product_max(abs(a.lane[i]), abs(b)));
            REQUIRE(!wrong);
        }
    }
}

/* The upper half of a wide value is only subtracted from, so the ends of its range stand for all.
 */
static void reduce(void)
{
    for (int first = INT16_MIN; first <= INT16_MAX; first += 16) {
        const union lanes a = counting(first, INT16_MAX), r = {modq_reduce(a.all)};

        for (size_t i = 0; i < 16; i++)
            REQUIRE(residue(r.lane[i]) == residue(a.lane[i])
                    && abs(r.lane[i]) <= product_max(abs(a.lane[i]), abs(R_MOD_Q)));
        for (int sign = -1; sign <= 1; sign++) {
            const int64_t high = sign * (INT16_MAX - REDUCTION_MAX);
            const union lanes wide = {modq_reduce_wide(a.all, vec16_of((int16_t)high))};

            for (size_t i = 0; i < 16; i++)
                REQUIRE(residue((wide.lane[i] - high) * 65536) == residue((uint16_t)a.lane[i])
                        && llabs(wide.lane[i] - high) <= REDUCTION_MAX);
        }
    }
}

INLINE void compression(unsigned bits)
{
    const int size = 1 << bits;

    for (int first = 1 - Q; first < Q; first += 16) {
        const union lanes a = counting(first, Q - 1);
        const union lanes x = {modq_canonical(a.all)}, r = {modq_compress(a.all, bits)};

        for (size_t i = 0; i < 16; i++)
            REQUIRE(x.lane[i] == residue(a.lane[i])
                    && r.lane[i] == (2 * size * x.lane[i] + Q) / (2 * Q) % size);
    }
    for (int first = 0; first < size; first += 16) {
        const union lanes a = counting(first, size - 1), r = {modq_decompress(a.all, bits)};

        for (size_t i = 0; i < 16; i++)
            REQUIRE(r.lane[i] == (2 * Q * a.lane[i] + size) / (2 * size) && r.lane[i] < Q);
    }
}

static void binomial(void)
{
    const union lanes r = {modq_binomial(counting(0, 15).all)};

    for (unsigned i = 0; i < 16; i++)
        REQUIRE(r.lane[i] == __builtin_popcount(i & 3) - __builtin_popcount(i >> 2));
}

/* Among lanes of all zeros, and of all ones. */
INLINE void packing(unsigned bits)
{
    for (unsigned test = 0; test < 32U << bits; test++) {
        union lanes a = {vec16_of((int16_t)(test & 16 ? (1 << bits) - 1 : 0))}, back;
        uint8_t packed[32] = {0}, expected[32] = {0};

        a.lane[test % 16] = (int16_t)(test / 32);
        for (unsigned at = 0; at < 16 * bits; at++)
            expected[at / 8] |= (uint8_t)((a.lane[at / bits] >> at % bits & 1) << at % 8);
        vec16_pack(packed, a.all, bits);
        back.all = vec16_unpack(expected, bits);
        REQUIRE(memcmp(packed, expected, sizeof packed) == 0
                && memcmp(back.lane, a.lane, sizeof a.lane) == 0);
    }
}

/* For every subset of the lanes. */
static void rejection(void)
{
    for (unsigned subset = 0; subset < 1 << 16; subset++) {
        int16_t kept[16], expected[16];
        size_t count = 0;
        union lanes a;

        for (int i = 0; i < 16; i++) {
            a.lane[i] = (int16_t)(subset >> i & 1 ? Q - 1 - 200 * i : Q + 50 * i);
            if (subset >> i & 1)
                expected[count++] = a.lane[i];
        }
        REQUIRE(vec16_keep_below_vartime(kept, a.all, Q) == count
                && memcmp(kept, expected, count * sizeof *kept) == 0);
    }
}

static void moves(void)
{
    const union lanes swapped = {vec16_swap_pairs(counting(-8, 7).all)};
    vec16 rows[16];

    for (int i = 0; i < 16; i++)
        rows[i] = counting(16 * i, 255).all;
    vec16_transpose(rows);
    for (int i = 0; i < 16; i++) {
        REQUIRE(swapped.lane[i] == (i ^ 1) - 8);
        for (int j = 0; j < 16; j++)
            REQUIRE((union lanes){rows[i]}.lane[j] == 16 * j + i);
    }
}

#define RUN(call) ((call), puts(#call))

int main(void)
{
    RUN(reduce());
    RUN(compression(1));
    RUN(compression(4));
    RUN(compression(10));
    RUN(binomial());
    RUN(packing(1));
    RUN(packing(4));
    RUN(packing(10));
    RUN(packing(12));
    RUN(rejection());
    RUN(moves());
    RUN(mul());
    return 0;
}
