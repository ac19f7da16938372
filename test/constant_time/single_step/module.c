#include "module.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "driver.h"
#include "instances/units.h"

static uintptr_t base;

uintptr_t module_load(const char *path)
{
    void *module = dlopen(path, RTLD_NOW);
    Dl_info info;

    if (module == NULL || !dladdr(dlsym(module, "OSSL_provider_init"), &info))
        driver_fail("cannot load the module");
    return base = (uintptr_t)info.dli_fbase;
}

static uintptr_t address_of(const char *function)
{
    const char *offset = getenv(function);

    if (offset == NULL)
        driver_fail(function);
    return base + strtoul(offset, NULL, 16);
}

/* NOLINTBEGIN(performance-no-int-to-ptr) */
#define OF_MODULE(function) ((__typeof__(&(function)))address_of(#function))
#define FORWARD(type, function)                                                                    \
    const struct type *function(fastec_backends allowed)                                           \
    {                                                                                              \
        return OF_MODULE(function)(allowed);                                                       \
    }

FORWARD(fastec_exchange, fastec_gls254)
FORWARD(fastec_schnorr, fastec_gls254_schnorr)
FORWARD(fastec_exchange, fastec_eac331)
FORWARD(fastec_exchange, fastec_eac358)
FORWARD(fastec_curve25519, fastec_curve25519)
FORWARD(fastec_dsa, fastec_dsa)
FORWARD(fastec_mlkem, fastec_mlkem768)

const struct fastec_curve *fastec_curve(size_t index, fastec_backends allowed,
                                        enum fastec_method method)
{
    return OF_MODULE(fastec_curve)(index, allowed, method);
}
/* NOLINTEND(performance-no-int-to-ptr) */
