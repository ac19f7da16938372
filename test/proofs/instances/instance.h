/* The kernels that are written in intrinsics have no symbol in the module: they are inlined where
 * they are used. So each is compiled once more on its own, as a unit is, for the prover to read. */
#ifndef PROOFS_INSTANCE_H
#define PROOFS_INSTANCE_H

#include <stdint.h>

/* INSTANCE(kernel, parameters) opens the function that the prover knows as instance_KERNEL. */
#define INSTANCE(kernel, ...)                                                                      \
    __attribute__((visibility("default"))) void instance_##kernel(__VA_ARGS__);                    \
    INSTANCE_TARGET void instance_##kernel(__VA_ARGS__)

/* Shows the prover numbers from the kernel's header. */
#define TERMS(name, ...)                                                                           \
    __attribute__((visibility("default"))) const uint64_t terms_##name[] = {__VA_ARGS__}

#endif
