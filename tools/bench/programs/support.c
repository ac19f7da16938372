#include "support.h"

#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fastec/curve.h"

enum { EXIT_UNSUPPORTED = 77 };

void fail(const char *problem)
{
    ERR_print_errors_fp(stderr);
    (void)fprintf(stderr, "%s\n", problem);
    exit(EXIT_FAILURE);
}

void *allocate(size_t size)
{
    void *memory = calloc(1, size);

    require(memory != NULL, "out of memory");
    return memory;
}

double number_from(const char *text)
{
    char *end;
    const double number = strtod(text, &end);

    require(end != text && *end == '\0' && number >= 0, "expected a number, not negative");
    return number;
}

/* The top bytes of Knuth's 64-bit linear congruential generator. */
void sample_bytes(void *out, size_t len)
{
    static uint64_t state;

    for (size_t i = 0; i < len; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        ((uint8_t *)out)[i] = (uint8_t)(state >> 56);
    }
}

static bool next_sample(void *state, uint8_t *out, size_t len)
{
    (void)state;
    sample_bytes(out, len);
    return true;
}

const struct fastec_source sample_source = {next_sample, NULL};

fastec_features cpu_features(void)
{
    fastec_features features;

    require(fastec_backend_select(&features, "auto") == FASTEC_OK, "no back end");
    return features;
}

void require_kernels(const char *kernels)
{
    const fastec_features one_way = cpu_features() & ~(fastec_features)FASTEC_CPU_IFMA;

    if (strcmp(fastec_curve(0, one_way, FASTEC_SPLITTING)->kernels, kernels) == 0)
        return;
    (void)fprintf(stderr, "this CPU cannot run the %s kernels\n", kernels);
    exit(EXIT_UNSUPPORTED);
}
