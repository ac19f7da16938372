# Adds GLS254 to the core: its generated data, and one unit for each back end.

set(folder ${PROJECT_BINARY_DIR}/generated/gls254)
add_custom_command(
  OUTPUT ${folder}/constants.h ${folder}/data.c
  COMMAND ${FASTEC_PYTHON} -m generate gls254 ${folder} --budget ${FASTEC_TABLES}
  DEPENDS ${FASTEC_GENERATORS}
  COMMENT "Generating the constants and tables of GLS254"
  VERBATIM)
add_library(fastec_gls254_data OBJECT ${folder}/data.c)
target_link_libraries(fastec_gls254_data PUBLIC fastec_internal)
target_sources(fastec_core PRIVATE $<TARGET_OBJECTS:fastec_gls254_data> instances/gls254_units.c)

# Adds the unit fastec_gls254_BUILD, which reports `kernels` as its back end. Linking the interface
# fastec_gls254_BUILD_flags compiles a test or a tool as that unit is compiled.
function(add_gls254_unit build kernels)
  set(unit fastec_gls254_${build})
  add_library(${unit}_flags INTERFACE)
  target_compile_options(${unit}_flags INTERFACE ${ARGN})
  target_compile_definitions(${unit}_flags INTERFACE UNIT_KERNELS="${kernels}" UNIT_SYMBOL=${unit})
  target_link_libraries(${unit}_flags INTERFACE fastec_internal)
  add_dependencies(${unit}_flags fastec_gls254_data)

  add_library(${unit} OBJECT instances/gls254_unit.c)
  target_link_libraries(${unit} PRIVATE ${unit}_flags)
  fastec_add_measured(fastec_core ${unit})
  set_property(GLOBAL APPEND PROPERTY FASTEC_GLS254_BUILDS ${build})
endfunction()

add_gls254_unit(portable portable)
if(FASTEC_ARCH STREQUAL x86_64)
  set(avx2 -DUNIT_AVX2 -mavx2 -mbmi -mbmi2 -mpclmul)
  add_gls254_unit(pclmul pclmul -DUNIT_PCLMUL -msse4.1 -mpclmul)
  add_gls254_unit(pclmul_avx2 pclmul -DUNIT_PCLMUL ${avx2})
  add_gls254_unit(vpclmul vpclmul -DUNIT_VPCLMUL ${avx2} -mvpclmulqdq)
elseif(FASTEC_ARCH STREQUAL aarch64)
  add_gls254_unit(pmull pmull -DUNIT_PMULL -DUNIT_NEON -march=armv8-a+crypto)
endif()
