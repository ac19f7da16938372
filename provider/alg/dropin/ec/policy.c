/* Which curves and operations we take over. */
#include <string.h>

#include "ec.h"

/* Where the default provider is faster than our portable arithmetic. Naming a curve in the
 * `accelerate` option overrides this, and so does the atomic method, which is not chosen for
 * speed. A public key with a table verifies faster all the same. */
static const struct {
    const char *curve;
    unsigned operations;
} slower[] = {
    {"prime256v1", EC_VERIFY | EC_DERIVE},
    {"secp521r1", EC_DERIVE},
};

int ec_curve_index(struct text name)
{
    const struct fastec_curve *curve;

    for (size_t i = 0; (curve = fastec_curve(i, 0, FASTEC_SPLITTING)) != NULL; i++)
        if (text_is(name, curve->domain->name) || text_is(name, curve->domain->nist_name))
            return (int)i;
    return -1;
}

const struct fastec_curve *ec_curve_find(const struct provider *provider, struct text name)
{
    int index = ec_curve_index(name);

    if (index < 0 || !is_accelerated(provider, index))
        return NULL;
    return fastec_curve((size_t)index, provider->options.backends, provider->catalog->method);
}

bool ec_runs_natively(const struct provider *provider, const struct fastec_curve *curve,
                      enum ec_operation operation)
{
    const struct catalog_state *state = provider->catalog;

    if (curve == NULL)
        return false;
    if (state->listed || (state->method == FASTEC_ATOMIC && operation != EC_VERIFY))
        return true;
    for (size_t i = 0; i < COUNT(slower); i++)
        if ((slower[i].operations & operation) && curve->in_plain_c
            && strcmp(slower[i].curve, curve->domain->name) == 0)
            return false;
    return true;
}
