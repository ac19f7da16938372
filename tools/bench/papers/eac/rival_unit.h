/* Enters a method on a unit's curve, held to the answers that rival_curves.py computed. */
#ifndef BENCH_RIVAL_UNIT_H
#define BENCH_RIVAL_UNIT_H

#include "field/prime.h"
#include "rivals.h"
#include "support.h"

#ifdef KERNELS_ARE_GMP
#define RIVAL_KERNELS "GMP"
#else
#define RIVAL_KERNELS UNIT_KERNELS
#endif

/* A key, and the x of its product with the generator. */
static const struct answer {
    uint64_t key[FE_WORDS];
    fe x;
} answers[] = RIVAL_ANSWERS;

/* `exchange` writes x, to the given power, as the bytes of a secret. */
#define RIVAL(method, exchange, power)                                                             \
    static uint8_t exchange##_secret[FE_LEN], exchange##_expected[COUNT(answers)][FE_LEN];         \
                                                                                                   \
    static bool exchange##_call(void *state, size_t input)                                         \
    {                                                                                              \
        input %= COUNT(answers);                                                                   \
        exchange(exchange##_secret, answers[input].key);                                           \
        return memcmp(exchange##_secret, (uint8_t *)state + input * FE_LEN, FE_LEN) == 0;          \
    }                                                                                              \
                                                                                                   \
    static void exchange##_once(void)                                                              \
    {                                                                                              \
        exchange(exchange##_secret, answers[0].key);                                               \
    }                                                                                              \
                                                                                                   \
    static void exchange##_enter(void)                                                             \
    {                                                                                              \
        expect_secrets(exchange##_expected, power);                                                \
        rival_enter((struct rival){method,                                                         \
                                   RIVAL_KERNELS,                                                  \
                                   RIVAL_LEVEL,                                                    \
                                   FE_BITS,                                                        \
                                   {.call = exchange##_call, .state = exchange##_expected},        \
                                   exchange##_once});                                              \
    }                                                                                              \
                                                                                                   \
    __attribute__((constructor)) static void exchange##_announce(void)                             \
    {                                                                                              \
        rival_announce(exchange##_enter);                                                          \
    }

static void expect_secrets(uint8_t secrets[][FE_LEN], int power)
{
    for (size_t i = 0; i < COUNT(answers); i++) {
        fe x = answers[i].x;

        for (int times = 1; times < power; times++)
            fe_mul(&x, &x, &answers[i].x);
        fe_to_bytes(secrets[i], &x);
    }
}

#endif
