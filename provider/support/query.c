#include "query.h"

#include <string.h>

#include "error.h"

/* Whether a clause of a query selects us, however it is spaced or quoted. */
static bool selects_us(struct text clause)
{
    char bare[sizeof PREFERRED_PROPERTY];
    size_t len = 0;

    for (size_t i = 0; i < clause.len && len < sizeof bare; i++)
        if (strchr("? \t'\"", clause.start[i]) == NULL)
            bare[len++] = clause.start[i];
    return text_listed((struct text){bare, len},
                       NAME_PROPERTY ":" PREFERRED_NAME ":" PREFERRED_PROPERTY);
}

char *query_without_us(const struct provider *provider, const char *query)
{
    char *out = allocate(provider, strlen(query) + 1);
    size_t len = 0;

    while (out != NULL && query != NULL) {
        struct text clause = text_next_item(&query, ',');

        if (selects_us(clause))
            continue;
        if (len > 0)
            out[len++] = ',';
        memcpy(out + len, clause.start, clause.len);
        len += clause.len;
    }
    return out;
}
