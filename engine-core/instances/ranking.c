#include "instances/ranking.h"

#include <stdbool.h>
#include <string.h>

#include "unit_table.h"

#define RANK(name, option, field, needs, slow_on) {#name, option, field, needs, slow_on},

const struct fastec_backend fastec_ranking[] = {EACH_BACKEND(RANK){NULL, NULL, NULL, 0, 0}};

static fastec_backends set_of(const struct fastec_backend *backend, fastec_features features)
{
    return backend->needs & ~features ? 0 : 1U << (backend - fastec_ranking);
}

/* Plain C has no FIELD, so choosing it limits both kinds of field. */
static bool outranks(const struct fastec_backend *other, const struct fastec_backend *chosen)
{
    return other < chosen && (*chosen->field == '\0' || strcmp(other->field, chosen->field) == 0);
}

fastec_status fastec_backend_select_for(fastec_backends *out, const char *option,
                                        fastec_features features)
{
    const struct fastec_backend *chosen = NULL;
    fastec_status status = strcmp(option, "auto") == 0 ? FASTEC_OK : FASTEC_UNKNOWN_BACKEND;

    for (const struct fastec_backend *b = fastec_ranking; b->name != NULL && chosen == NULL; b++) {
        if (*option == '\0' || strcmp(b->option, option) != 0)
            continue;
        chosen = set_of(b, features) != 0 ? b : NULL;
        status = chosen != NULL ? FASTEC_OK : FASTEC_UNSUPPORTED_BACKEND;
    }
    *out = 0;
    for (const struct fastec_backend *b = fastec_ranking; b->name != NULL; b++) {
        bool passed_over = (b->slow_on & features) != 0 || (chosen != NULL && outranks(b, chosen));

        if (b == chosen || !passed_over)
            *out |= set_of(b, features);
    }
    return status;
}

fastec_status fastec_backend_select(fastec_backends *out, const char *option)
{
    return fastec_backend_select_for(out, option, fastec_cpu_features());
}

fastec_backends fastec_backend_alone(const char *name)
{
    for (const struct fastec_backend *b = fastec_ranking; b->name != NULL; b++)
        if (strcmp(b->name, name) == 0)
            return set_of(b, fastec_cpu_features());
    return 0;
}
