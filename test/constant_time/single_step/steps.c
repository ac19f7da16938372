/* Steps through operations of a module with different secrets, and compares the addresses.
 *
 * usage: steps MODULE [NAME [branch | index]]
 *
 * Without a name it lists the operations. With one it prints the number of steps, and "same" or
 * the place in the module where the runs parted. The last argument plants a leak of the output. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "driver.h"
#include "module.h"
#include "secrets.h"
#include "trace.h"

static const char *wanted, *planted = "";
static fastec_status (*operation)(void);
static uintptr_t module;

static void run(void)
{
    static volatile uint8_t table[256];

    if (operation() != FASTEC_OK)
        driver_fail("the operation failed");
    if (*planted == 'i')
        table[0] = table[secrets_output[9]];
    for (size_t i = 0; *planted == 'b' && i < 32; i++)
        if (secrets_output[i] & 1)
            table[0]++;
}

static void visit(const char *name, fastec_status (*visited)(void))
{
    struct trace traces[2];

    if (wanted == NULL)
        puts(name);
    if (wanted == NULL || strcmp(name, wanted) != 0)
        return;

    /* A first run binds the libraries' functions. */
    operation = visited;
    secrets_fill(0);
    run();
    for (unsigned i = 0; i < 2; i++) {
        secrets_fill(1 + i);
        traces[i] = trace_run(run, i == 0 ? TRACE_RECORD : TRACE_COMPARE);
    }
    if (traces[1].parting == 0 && traces[1].steps == traces[0].steps)
        printf("%zu same\n", traces[0].steps);
    else
        printf("%zu %#" PRIxPTR "\n", traces[0].steps, traces[1].parting - module);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        driver_fail("usage: steps MODULE [NAME [branch | index]]");
    module = module_load(argv[1]);
    wanted = argv[2];
    if (argc > 3)
        planted = argv[3];
    secrets_visit(visit);
    return 0;
}
