# The arithmetic: a static library that never sees OpenSSL.

# What code inside the core sees. Tests and tools that assemble their own units link it too.
add_library(fastec_internal INTERFACE)
target_include_directories(fastec_internal INTERFACE . include ${PROJECT_BINARY_DIR}/generated)

add_library(fastec_core STATIC arch/cpu.c base/status.c base/wipe.c instances/backend.c)
target_include_directories(fastec_core PUBLIC include)
target_link_libraries(fastec_core PRIVATE fastec_internal)
