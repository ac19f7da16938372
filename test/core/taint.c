/* Runs every operation on a secret under Valgrind, which reports each branch and address that
 * depends on one. Needs a build with FASTEC_TAINT.
 *
 * usage: taint [branch | index]
 *
 * Prints each operation with its number of errors. With an argument it runs only those whose output
 * is secret, and leaks that output: the taint must have come all the way through. */
#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "driver.h"
#include "fastec/taint.h"
#include "secrets.h"

static const char *planted;

static void leak(uint8_t secret)
{
    static volatile uint8_t table[256];

    if (strcmp(planted, "index") == 0)
        table[0] = table[secret];
    else if (secret & 1)
        table[0]++;
}

static void run(const char *name, fastec_status (*operation)(void))
{
    const unsigned before = VALGRIND_COUNT_ERRORS;

    if (planted != NULL && strstr(name, " derive") == NULL)
        return;
    secrets_fill(1);
    fastec_classify(&secrets, sizeof secrets);
    if (operation() != FASTEC_OK)
        driver_fail(name);
    if (planted != NULL)
        leak(secrets_output[9]);
    printf("%s %u\n", name, VALGRIND_COUNT_ERRORS - before);
}

int main(int argc, char **argv)
{
    if (!RUNNING_ON_VALGRIND)
        driver_fail("run this under Valgrind");
    planted = argc > 1 ? argv[1] : NULL;
    secrets_visit(run);
    return 0;
}
