# Builds prime-field code: the sources that an instance file generates, and units compiled on them.

if(NOT FASTEC_TABLES MATCHES "^(none|small|default|large)$")
  message(FATAL_ERROR "FASTEC_TABLES must be none, small, default or large, not '${FASTEC_TABLES}'")
endif()

include(Stack)
file(GLOB_RECURSE FASTEC_GENERATORS ${PROJECT_SOURCE_DIR}/engine-core/generate/*.py)
# Python, able to import the generator.
set(FASTEC_PYTHON ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/engine-core
                  ${Python3_EXECUTABLE} -B)

set(FASTEC_PRIME_BACKENDS portable)
if(FASTEC_ARCH STREQUAL x86_64)
  enable_language(ASM)
  list(APPEND FASTEC_PRIME_BACKENDS adx)
  set(FASTEC_FLAGS_adx -DUNIT_ADX -DUNIT_AVX2 -mavx2 -mbmi -mbmi2 -madx -mno-red-zone)
elseif(FASTEC_ARCH STREQUAL aarch64)
  list(APPEND FASTEC_PRIME_BACKENDS neon)
  set(FASTEC_FLAGS_neon -DUNIT_NEON)
endif()

set(FASTEC_EAC_BACKENDS ${FASTEC_PRIME_BACKENDS})
if(FASTEC_ARCH STREQUAL x86_64)
  list(APPEND FASTEC_EAC_BACKENDS ifma)
  set(FASTEC_FLAGS_ifma ${FASTEC_FLAGS_adx} -DUNIT_IFMA)
  set(FASTEC_FLAGS_quad -DUNIT_AVX2 -mavx2 -mbmi -mbmi2)
  if(NOT FASTEC_TAINT)
    list(APPEND FASTEC_FLAGS_quad -mavx512f -mavx512vl -mavx512dq -mavx512ifma
         -mprefer-vector-width=256)
  endif()
endif()

# Makes the object library fastec_NAME_data from the instance file NAME.ini, of a family in
# generate/families/. Linking it puts the instance's constants.h on the include path.
function(fastec_instance family file budget)
  get_filename_component(name ${file} NAME_WE)
  set(folder ${PROJECT_BINARY_DIR}/generated/${name})
  set(sources ${folder}/data.c)
  set(kernels)
  if(adx IN_LIST FASTEC_PRIME_BACKENDS)
    list(APPEND sources ${folder}/adx.S)
    list(APPEND kernels adx)
    if(NOT budget STREQUAL none)
      list(APPEND kernels ifma)
    endif()
  endif()
  add_custom_command(
    OUTPUT ${folder}/constants.h ${sources}
    COMMAND ${FASTEC_PYTHON} -m generate ${family} ${file} ${folder} --budget ${budget}
            --kernels ${kernels}
    DEPENDS ${file} ${FASTEC_GENERATORS}
    COMMENT "Generating the constants, kernels and table of ${name}"
    VERBATIM)
  add_library(fastec_${name}_data OBJECT ${sources})
  target_include_directories(fastec_${name}_data INTERFACE ${folder})
  target_link_libraries(fastec_${name}_data PUBLIC fastec_internal)
endfunction()

# Makes a target's sources a unit of one instance and back end.
function(fastec_unit target instance backend)
  target_link_libraries(${target} PRIVATE fastec_${instance}_data)
  target_compile_options(${target} PRIVATE ${FASTEC_FLAGS_${backend}} ${FASTEC_UNIT_LEVEL})
  target_compile_definitions(${target} PRIVATE UNIT_KERNELS="${backend}"
                             UNIT_SYMBOL=fastec_${instance}_${backend})
endfunction()

# Adds to a target an instance's data, and a unit from `source` for each back end.
function(fastec_add_instance target family file budget source backends)
  get_filename_component(name ${file} NAME_WE)
  fastec_instance(${family} ${file} ${budget})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:fastec_${name}_data>)
  if(adx IN_LIST backends AND NOT budget STREQUAL none)
    list(APPEND backends quad)
  endif()
  foreach(backend IN LISTS backends)
    if(backend STREQUAL quad)
      set(source quad_unit.c)
    endif()
    add_library(fastec_${name}_${backend} OBJECT ${PROJECT_SOURCE_DIR}/engine-core/instances/${source})
    fastec_unit(fastec_${name}_${backend} ${name} ${backend})
    fastec_add_measured(${target} fastec_${name}_${backend})
  endforeach()
endfunction()
