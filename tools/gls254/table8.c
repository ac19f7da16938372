/* Prints our version of Table 8 of "Two is the fastest prime: lambda coordinates for binary
 * elliptic curves": the time and memory of each 2-GLV method for a random point of GLS254. */
#include <stdio.h>
#include <string.h>

#include "fastec/exchange.h"
#include "measure.h"

static const char usage[] = "usage: gls254_table8 [--json] [auto|portable|pclmul|vpclmul|pmull]\n";

/* The paper's cycles on Haswell, in the order of the rows. */
static const int paper_cycles[METHODS] = {46700, 42100, 27300, 60000};

/* The build that the core chooses for these features. */
static measure_fn *choose(fastec_features features)
{
#if defined(__x86_64__)
    if (features & FASTEC_CPU_VPCLMUL)
        return measure_vpclmul;
    if (features & FASTEC_CPU_PCLMUL)
        return features & FASTEC_CPU_AVX2 ? measure_pclmul_avx2 : measure_pclmul;
#elif defined(__aarch64__)
    if (features & FASTEC_CPU_PMULL)
        return measure_pmull;
#endif
    (void)features;
    return measure_portable;
}

static void print_table(const char *backend, const struct row *rows)
{
    printf("GLS254 scalar multiplication, 2-GLV, back end %s\n\n", backend);
    printf("%-15s %13s %5s %8s %7s %14s\n", "method", "constant-time", "cores", "time, us", "bytes",
           "paper, cycles");
    for (size_t i = 0; i < METHODS; i++) {
        printf("%-15s %13s %5d %8.2f %7zu %14d", rows[i].method,
               rows[i].constant_time ? "yes" : "no", rows[i].cores, rows[i].nanoseconds / 1e3,
               rows[i].bytes, paper_cycles[i]);
        if (rows[i].halvings > 0)
            printf("   t = %zu", rows[i].halvings);
        putchar('\n');
    }
}

static void print_json(const char *backend, const struct row *rows)
{
    printf("{\"backend\": \"%s\", \"rows\": [\n", backend);
    for (size_t i = 0; i < METHODS; i++)
        printf("  {\"method\": \"%s\", \"constant_time\": %s, \"cores\": %d, \"t\": %zu, "
               "\"nanoseconds\": %.0f, \"bytes\": %zu, \"paper_cycles\": %d}%s\n",
               rows[i].method, rows[i].constant_time ? "true" : "false", rows[i].cores,
               rows[i].halvings, rows[i].nanoseconds, rows[i].bytes, paper_cycles[i],
               i + 1 < METHODS ? "," : "");
    puts("]}");
}

int main(int argc, char **argv)
{
    const char *backend = "auto";
    bool json = false;

    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        }
        if (strcmp(argv[i], "--json") == 0)
            json = true;
        else
            backend = argv[i];
    }

    fastec_features features;
    const fastec_status status = fastec_backend_select(&features, backend);

    if (status != FASTEC_OK) {
        fprintf(stderr, "gls254_table8: %s: %s\n%s", backend, fastec_status_text(status), usage);
        return 2;
    }

    struct row rows[METHODS];
    const char *problem = choose(features)(rows);

    if (problem != NULL) {
        fprintf(stderr, "gls254_table8: %s\n", problem);
        return 1;
    }
    (json ? print_json : print_table)(fastec_gls254(features)->kernels, rows);
    return 0;
}
