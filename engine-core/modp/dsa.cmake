# Adds DSA to the core: the digit map of the table budget, and one unit for each back end.

if(NOT FASTEC_TABLES STREQUAL none)
  find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
  find_library(GMP_LIBRARY gmp REQUIRED)
  target_link_libraries(fastec_core PUBLIC ${GMP_LIBRARY})

  set(map ${PROJECT_BINARY_DIR}/generated/dsa_map.h)
  add_custom_command(
    OUTPUT ${map}
    COMMAND ${FASTEC_PYTHON} -m generate modp ${PROJECT_BINARY_DIR}/generated
            --budget ${FASTEC_TABLES}
    DEPENDS ${FASTEC_GENERATORS}
    COMMENT "Generating the digit map of DSA"
    VERBATIM)
  add_custom_target(fastec_dsa_map DEPENDS ${map})

  # Linking fastec_dsa_BACKEND_flags compiles a test or a tool as that unit is compiled.
  foreach(backend IN LISTS FASTEC_PRIME_BACKENDS)
    set(unit fastec_dsa_${backend})
    add_library(${unit}_flags INTERFACE)
    target_compile_options(${unit}_flags INTERFACE ${FASTEC_FLAGS_${backend}})
    target_compile_definitions(${unit}_flags INTERFACE UNIT_ANY_LENGTH UNIT_KERNELS="${backend}"
                               UNIT_SYMBOL=${unit})
    target_include_directories(${unit}_flags SYSTEM INTERFACE ${GMP_INCLUDE_DIR})
    target_link_libraries(${unit}_flags INTERFACE fastec_internal)

    add_library(${unit} OBJECT instances/dsa_unit.c)
    target_link_libraries(${unit} PRIVATE ${unit}_flags)
    add_dependencies(${unit} fastec_dsa_map)
    fastec_add_measured(fastec_core ${unit})
  endforeach()
  set_property(SOURCE instances/prime_units.c APPEND PROPERTY COMPILE_DEFINITIONS WITH_DSA)
endif()
