#include "fastec/backend.h"

#include <string.h>

#include "arch/cpu.h"

static const struct {
    const char *name;
    fastec_features needs, forgoes;
} backends[] = {
    {"auto", 0, 0},
    {"portable", 0, ~0U},
    {"pclmul", FASTEC_CPU_PCLMUL, FASTEC_CPU_VPCLMUL},
    {"vpclmul", FASTEC_CPU_VPCLMUL, 0},
    {"pmull", FASTEC_CPU_PMULL, 0},
};

fastec_status fastec_backend_select(fastec_features *out, const char *name)
{
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        if (strcmp(name, backends[i].name) != 0)
            continue;

        fastec_features present = fastec_cpu_features();

        if (backends[i].needs & ~present)
            return FASTEC_UNSUPPORTED_BACKEND;
        *out = present & ~backends[i].forgoes;
        return FASTEC_OK;
    }
    return FASTEC_UNKNOWN_BACKEND;
}
