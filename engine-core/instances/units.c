/* The table of units, and the choice among them. */
#include "instances/units.h"

#include "unit_table.h"

_Static_assert(_Alignof(struct fastec_point) <= FASTEC_ALIGNMENT
                   && _Alignof(struct fastec_dsa_key) <= FASTEC_ALIGNMENT,
               "callers keep these inside their heap objects");

#define BACKEND(name, ...) BACKEND_##name,
#define INSTANCE(name) INSTANCE_##name,
#define DECLARATION(family, instance, backend)                                                     \
    extern const family##_unit fastec_##instance##_##backend;
#define ENTRY(family, instance, backend)                                                           \
    [INSTANCE_##instance][BACKEND_##backend] = &fastec_##instance##_##backend,

enum { EACH_BACKEND(BACKEND) BACKENDS };
enum instance { EACH_INSTANCE(INSTANCE) INSTANCES };

EACH_UNIT(DECLARATION)

static const void *const units[INSTANCES][BACKENDS] = {EACH_UNIT(ENTRY)};

static const void *best_unit(enum instance instance, fastec_backends allowed)
{
    for (unsigned backend = 0; backend < BACKEND_portable; backend++)
        if (allowed >> backend & 1 && units[instance][backend] != NULL)
            return units[instance][backend];
    return units[instance][BACKEND_portable];
}

const struct fastec_exchange *fastec_gls254(fastec_backends allowed)
{
    return &((const gls254_unit *)best_unit(INSTANCE_gls254, allowed))->exchange;
}

const struct fastec_schnorr *fastec_gls254_schnorr(fastec_backends allowed)
{
    return &((const gls254_unit *)best_unit(INSTANCE_gls254, allowed))->schnorr;
}

const struct fastec_exchange *fastec_eac331(fastec_backends allowed)
{
    return best_unit(INSTANCE_eac331, allowed);
}

const struct fastec_exchange *fastec_eac358(fastec_backends allowed)
{
    return best_unit(INSTANCE_eac358, allowed);
}

const struct fastec_curve25519 *fastec_curve25519(fastec_backends allowed)
{
    return best_unit(INSTANCE_curve25519, allowed);
}

const struct fastec_exchange *fastec_x25519(fastec_backends allowed)
{
    return &fastec_curve25519(allowed)->exchange;
}

const struct fastec_curve *fastec_curve(size_t index, fastec_backends allowed,
                                        enum fastec_method method)
{
    static const enum instance curves[] = {EACH_CURVE(INSTANCE)};

    if (index >= sizeof curves / sizeof *curves)
        return NULL;

    /* Drops the best back end until the best has the method, as plain C always does. */
    for (;; allowed &= allowed - 1) {
        const struct fastec_curve *const *unit = best_unit(curves[index], allowed);

        if (unit[method] != NULL)
            return unit[method];
    }
}

const struct fastec_dsa *fastec_dsa(fastec_backends allowed)
{
    return best_unit(INSTANCE_dsa, allowed);
}

const struct fastec_mlkem *fastec_mlkem768(fastec_backends allowed)
{
    return best_unit(INSTANCE_mlkem768, allowed);
}
