/* A few lines of speed beside stock OpenSSL. Its argument is a config that prefers fastec. */
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>

#include "timer.h"

static const double seconds_per_row = 0.3;

/* A row without a rival is an EC curve, which stock OpenSSL has too. */
static const struct row {
    enum workload workload;
    const char *name, *rival;
} rows[] = {
    {WORKLOAD_DERIVE, "GLS254", "X25519"}, {WORKLOAD_DERIVE, "EAC331", "X25519"},
    {WORKLOAD_DERIVE, "EAC358", "X25519"}, {WORKLOAD_SIGN, "P-256", NULL},
    {WORKLOAD_SIGN, "P-384", NULL},        {WORKLOAD_SIGN, "P-521", NULL},
    {WORKLOAD_VERIFY, "P-384", NULL},      {WORKLOAD_SIDE, "P-384", NULL},
};

static bool print_row(const struct row *row, OSSL_LIB_CTX *ours, OSSL_LIB_CTX *stock)
{
    const char *curve = row->rival == NULL ? row->name : NULL;
    struct contender pair[] = {
        {ours, "fastec", curve ? "EC" : row->name, curve, 0},
        {stock, "default", curve ? "EC" : row->rival, curve, 0},
    };

    if (!timer_run(pair, 2, row->workload, seconds_per_row))
        return false;
    printf("%-7s %-7s %8.1f us    stock %-7s %8.1f us    %5.1fx\n", workload_name(row->workload),
           row->name, pair[0].ns / 1e3, curve ? curve : row->rival, pair[1].ns / 1e3,
           pair[1].ns / pair[0].ns);
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fputs("usage: fastec-speed CONFIG\n", stderr);
        return EXIT_FAILURE;
    }

    OSSL_LIB_CTX *ours = OSSL_LIB_CTX_new(), *stock = OSSL_LIB_CTX_new();
    bool ok = ours != NULL && stock != NULL && OSSL_LIB_CTX_load_config(ours, argv[1]) > 0;

    for (size_t i = 0; ok && i < sizeof rows / sizeof *rows; i++)
        ok = print_row(&rows[i], ours, stock);
    if (!ok) {
        (void)fprintf(stderr, "fastec-speed: failed; does %s load and prefer fastec?\n", argv[1]);
        ERR_print_errors_fp(stderr);
    }
    OSSL_LIB_CTX_free(ours);
    OSSL_LIB_CTX_free(stock);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
