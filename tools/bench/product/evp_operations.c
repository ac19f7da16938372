/* One workload of timer.h, for any contenders. */
#include <stdio.h>

#include "arguments.h"
#include "timer.h"

enum { CONTENDERS_MAX = 8 };

int main(int argc, char **argv)
{
    struct contender contenders[CONTENDERS_MAX];
    const size_t count = (size_t)(argc - 3) / CONTENDER_ARGUMENTS;
    enum workload workload = 0;

    require(argc > 3 && (argc - 3) % CONTENDER_ARGUMENTS == 0 && count <= CONTENDERS_MAX,
            "usage: bench_evp_operations SECONDS WORKLOAD CONTENDER...");
    while (strcmp(argv[2], workload_name(workload)) != 0)
        require(++workload < WORKLOADS, "no such workload");
    for (size_t i = 0; i < count; i++)
        contenders[i] = contender_from(argv + 3 + i * CONTENDER_ARGUMENTS);

    require(timer_run(contenders, count, workload, number_from(argv[1])),
            "an operation failed, gave a wrong result or went to another provider");
    for (size_t i = 0; i < count; i++)
        printf("{\"ns\": %.1f, \"openssl\": \"%s\"}\n", contenders[i].ns,
               OpenSSL_version(OPENSSL_VERSION_STRING));
    return 0;
}
