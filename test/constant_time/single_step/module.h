/* The core's units, taken from a built module, so that it is the module's code that runs. */
#ifndef STEPS_MODULE_H
#define STEPS_MODULE_H

#include <stdint.h>

/* The module exports none of the core. So for each function that finds a unit, a variable of the
 * same name in the environment gives its place in the file. Returns where the module is loaded. */
uintptr_t module_load(const char *path);

#endif
