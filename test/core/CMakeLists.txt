# The programs through which the Python tests in this folder question the core.

add_library(driver STATIC driver.c)
target_include_directories(driver PUBLIC .)
target_link_libraries(driver PUBLIC fastec_core fastec_internal)

function(add_driver name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE driver)
endfunction()

add_driver(api api.c)
if(NOT CMAKE_CROSSCOMPILING)
  foreach(program residue taint wipes)
    add_driver(${program} ${program}.c secrets.c)
    target_link_libraries(${program} PRIVATE gmp)
    target_compile_definitions(${program} PRIVATE _GNU_SOURCE)
  endforeach()
  target_link_options(wipes PRIVATE LINKER:--wrap=fastec_wipe_stack)
endif()

file(GLOB toys CONFIGURE_DEPENDS toys/*.ini)
foreach(file IN LISTS toys)
  fastec_add_instance(api weierstrass ${file} default curve_unit.c "${FASTEC_PRIME_BACKENDS}")
endforeach()
fastec_size_wipes(api)

foreach(instance IN LISTS FASTEC_CURVES FASTEC_EAC_CURVES)
  foreach(backend IN LISTS FASTEC_PRIME_BACKENDS)
    add_driver(${instance}_${backend} prime_unit.c)
    fastec_unit(${instance}_${backend} ${instance} ${backend})
  endforeach()
endforeach()

if(adx IN_LIST FASTEC_PRIME_BACKENDS AND NOT FASTEC_TABLES STREQUAL none)
  foreach(instance IN LISTS FASTEC_CURVES FASTEC_EAC_CURVES)
    add_driver(${instance}_quad quad_unit.c)
    fastec_unit(${instance}_quad ${instance} quad)
  endforeach()
endif()

foreach(instance IN LISTS FASTEC_CURVES)
  add_driver(record_${instance} atomic_record.c)
  fastec_unit(record_${instance} ${instance} portable)
endforeach()
add_driver(record_any_a atomic_record.c)
fastec_unit(record_any_a p256 portable)
target_compile_definitions(record_any_a PRIVATE PATTERN_ANY_A)

add_custom_command(
  OUTPUT example_table.c
  COMMAND ${FASTEC_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/example_table.py example_table.c
  DEPENDS example_table.py ${FASTEC_GENERATORS}
  VERBATIM)
add_driver(exponents exponents.c example_table.c)

find_package(Threads REQUIRED)
get_property(builds GLOBAL PROPERTY FASTEC_GLS254_BUILDS)
foreach(build IN LISTS builds)
  add_driver(gls254_${build} gls254_unit.c)
  target_include_directories(gls254_${build} PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(gls254_${build} PRIVATE fastec_gls254_${build}_flags Threads::Threads)
endforeach()
include(dsa.cmake)
