#include "support.h"

#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "instances/ranking.h"

enum { EXIT_UNSUPPORTED = 77, CACHE_LINE = 64 };

void fail(const char *problem)
{
    ERR_print_errors_fp(stderr);
    (void)fprintf(stderr, "%s\n", problem);
    exit(EXIT_FAILURE);
}

void *allocate(size_t size)
{
    void *memory = aligned_alloc(CACHE_LINE, (size / CACHE_LINE + 1) * CACHE_LINE);

    require(memory != NULL, "out of memory");
    return memset(memory, 0, size);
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

fastec_backends backends_from(const char *option)
{
    fastec_backends allowed;

    require(fastec_backend_select(&allowed, option) == FASTEC_OK, "no back end");
    return allowed;
}

fastec_backends all_backends(void)
{
    return backends_from("auto");
}

fastec_backends require_backend(const char *name)
{
    const fastec_backends alone = fastec_backend_alone(name);

    if (alone == 0) {
        (void)fprintf(stderr, "this CPU cannot run the back end %s\n", name);
        exit(EXIT_UNSUPPORTED);
    }
    return alone;
}
