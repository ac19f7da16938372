/* The first signature of a process, with a key from a file, and the best of some later ones. */
#include <math.h>
#include <openssl/pem.h>
#include <stdio.h>

#include "arguments.h"
#include "interleave.h"

enum { LATER = 20 };

static double time_signature(const struct contender *contender, EVP_PKEY *key, size_t number)
{
    struct bytes signature;
    const double start = now_ns();

    require(contender_sign(contender, &signature, key, number), "cannot sign");
    return now_ns() - start;
}

int main(int argc, char **argv)
{
    require(argc == 2 + CONTENDER_ARGUMENTS, "usage: bench_first_signature KEY CONTENDER");

    const struct contender contender = contender_from(argv + 2);
    BIO *file = BIO_new_file(argv[1], "r");
    EVP_PKEY *key = PEM_read_bio_PrivateKey_ex(file, NULL, NULL, NULL, contender.libctx, NULL);

    require(key != NULL, "cannot read the key");

    const double first = time_signature(&contender, key, 0);
    double later = INFINITY;

    for (size_t i = 1; i <= LATER; i++)
        later = fmin(later, time_signature(&contender, key, i));
    printf("{\"first_ns\": %.0f, \"later_ns\": %.0f}\n", first, later);
    return 0;
}
