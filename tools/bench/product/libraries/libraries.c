/* One operation in the core's public interface and in other libraries, with no EVP in between. */
#include "peers.h"

#include <stdio.h>
#include <string.h>

#include "support.h"

enum { TASKS_MAX = 8 };

static const struct {
    const char *name;
    struct task (*task)(const char *algorithm, const char *operation);
} libraries[] = {
    {"fastec", core_task},
#ifdef WITH_CRATES
    {"crrl", crrl_task},         {"aws-lc-rs", aws_lc_task}, {"secp256k1-sys", secp256k1_task},
#endif
#ifdef WITH_LIB25519
    {"lib25519", lib25519_task},
#endif
};

struct task peer_task(const struct peer_operation *offered, const char *operation, void *state)
{
    while (offered->name != NULL && strcmp(offered->name, operation) != 0)
        offered++;
    return (struct task){.call = offered->call, .state = state};
}

fastec_backends peer_backends(const char *algorithm)
{
    const char *backend = strchr(algorithm, '/');

    return backend != NULL ? backends_from(backend + 1) : all_backends();
}

static struct task task_of(const char *library, const char *algorithm, const char *operation)
{
    for (size_t i = 0; i < COUNT(libraries); i++)
        if (strcmp(library, libraries[i].name) == 0)
            return libraries[i].task(algorithm, operation);
    fail("that library is not built in");
}

int main(int argc, char **argv)
{
    struct task tasks[TASKS_MAX];
    const size_t count = (size_t)(argc - 3) / 2;

    require(argc > 3 && argc % 2 == 1 && count <= TASKS_MAX,
            "usage: bench_libraries SECONDS OPERATION LIBRARY ALGORITHM [LIBRARY ALGORITHM]...");
    for (size_t i = 0; i < count; i++) {
        tasks[i] = task_of(argv[3 + 2 * i], argv[4 + 2 * i], argv[2]);
        require(tasks[i].call != NULL, "a library lacks that operation");
    }
    require(interleave(tasks, count, number_from(argv[1])), "an operation gave a wrong result");
    for (size_t i = 0; i < count; i++)
        printf("{\"ns\": %.1f}\n", tasks[i].ns);
    return 0;
}
