# The arithmetic: a static library that never sees OpenSSL.

# What code inside the core sees. Tests and tools that assemble their own units link it too.
add_library(fastec_internal INTERFACE)
target_include_directories(fastec_internal INTERFACE . include ${PROJECT_BINARY_DIR}/generated)

add_library(fastec_core STATIC arch/cpu.c base/callback.c base/status.c base/wipe.c instances/backend.c)
target_include_directories(fastec_core PUBLIC include)
target_link_libraries(fastec_core PRIVATE fastec_internal)

# Adds to the core one unit for each back end of each instance file in a folder.
function(add_instances family folder unit backends names_out)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.ini)
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    list(APPEND names ${name})
    fastec_add_instance(fastec_core ${family} ${file} ${FASTEC_TABLES} ${unit} "${backends}")
  endforeach()
  set(${names_out} ${names} PARENT_SCOPE)
endfunction()

add_instances(eac instances/eac eac_unit.c "${FASTEC_EAC_BACKENDS}" FASTEC_EAC_CURVES)
add_instances(weierstrass instances/curves curve_unit.c "${FASTEC_PRIME_BACKENDS}" FASTEC_CURVES)
set(FASTEC_EAC_CURVES ${FASTEC_EAC_CURVES} PARENT_SCOPE)
set(FASTEC_CURVES ${FASTEC_CURVES} PARENT_SCOPE)

list(TRANSFORM FASTEC_CURVES REPLACE ".+" "CURVE(\\0)" OUTPUT_VARIABLE listed)
list(JOIN listed " " listed)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/curves.h
     CONTENT "#define FASTEC_CURVES ${listed}\n")
target_sources(fastec_core PRIVATE instances/prime_units.c)

include(gls254/gls254.cmake)
include(modp/dsa.cmake)
fastec_size_wipes(fastec_core)
