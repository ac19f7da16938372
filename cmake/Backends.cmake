# Reads the back ends' folders, in the order of their ranking. Each has a backend.cmake that states:
#
#   ARCH        its processor; without one it runs anywhere
#   FIELD       binary or prime: the `backend` option limits only that kind
#   OPTION      its value of that option, if it has one
#   NEEDS       the features of backends/cpu.h that it runs on
#   SLOW_ON     features with which the next back end is faster: it then runs only if it is named
#   FLAGS       for its units; QUAD_FLAGS are added for a unit's four-way source
#   KERNELS     its headers. The core includes one named NAME as "kernels/NAME", or else portable's
#   GENERATOR   the module of generate/kernels/ that writes their assembly, if they have any
#   FAMILIES    the families of groups that it serves
#   EMULATED_ON a back end with fewer features, on which FASTEC_EMULATED emulates its instructions
#
# This sets BACKEND_<name>_<word> for each word, and makes the interface library
# fastec_backend_<name>. FASTEC_BACKENDS_<family> lists those of this processor that serve a family.

set(backends_folder ${PROJECT_SOURCE_DIR}/engine-core/backends)

macro(fastec_backend name)
  cmake_parse_arguments(BACKEND_${name} "" "ARCH;FIELD;OPTION;GENERATOR;EMULATED_ON"
                        "NEEDS;SLOW_ON;FLAGS;QUAD_FLAGS;KERNELS;FAMILIES" ${ARGN})
endmacro()

macro(emulate_backend name original)
  foreach(word ARCH FIELD KERNELS GENERATOR FAMILIES)
    set(BACKEND_${name}_${word} ${BACKEND_${original}_${word}})
  endforeach()
  set(simpler ${BACKEND_${original}_EMULATED_ON})
  set(BACKEND_${name}_NEEDS ${BACKEND_${simpler}_NEEDS})
  set(BACKEND_${name}_FLAGS ${BACKEND_${simpler}_FLAGS} -DFASTEC_EMULATED ${ARGN})
  unset(BACKEND_${name}_QUAD_FLAGS)
endmacro()

function(add_backend_library name)
  set(library fastec_backend_${name})
  set(folder ${PROJECT_BINARY_DIR}/generated/backends/${name})
  add_library(${library} INTERFACE)
  target_include_directories(${library} INTERFACE ${folder})
  target_compile_options(${library} INTERFACE ${BACKEND_${name}_FLAGS})

  set(kinds lanes divstep prime limb clmul binary vec16 keccak)
  foreach(kernel IN LISTS BACKEND_${name}_KERNELS)
    get_filename_component(kind ${kernel} NAME_WE)
    string(TOUPPER ${kind} upper)
    target_compile_definitions(${library} INTERFACE BACKEND_HAS_${upper})
    list(REMOVE_ITEM kinds ${kind})
  endforeach()
  list(TRANSFORM kinds REPLACE ".+" "portable/\\0.h")
  foreach(kernel IN LISTS BACKEND_${name}_KERNELS kinds)
    get_filename_component(file ${kernel} NAME)
    file(CONFIGURE OUTPUT ${folder}/kernels/${file} CONTENT "#include \"backends/${kernel}\"\n")
  endforeach()
endfunction()

include(${backends_folder}/ranking.cmake)
foreach(name IN LISTS FASTEC_BACKENDS)
  include(${backends_folder}/${name}/backend.cmake)
  # Without tables there is no DSA, and a standard curve has no use for a four-way field.
  if(FASTEC_TABLES STREQUAL none)
    list(REMOVE_ITEM BACKEND_${name}_FAMILIES modp)
    if(BACKEND_${name}_KERNELS MATCHES montgomery_quad)
      list(REMOVE_ITEM BACKEND_${name}_FAMILIES weierstrass)
    endif()
  endif()
endforeach()

# Valgrind runs only the emulated forms. Other tests have them as further back ends, ranked last but
# for plain C, with their contracts asserted.
set(FASTEC_TESTED_BACKENDS ${FASTEC_BACKENDS})
foreach(name IN LISTS FASTEC_BACKENDS)
  if(BACKEND_${name}_EMULATED_ON AND FASTEC_TAINT)
    emulate_backend(${name} ${name})
  elseif(BACKEND_${name}_EMULATED_ON AND FASTEC_TEST_EMULATED)
    emulate_backend(${name}_emulated ${name} -DFASTEC_CHECK)
    list(INSERT FASTEC_TESTED_BACKENDS -1 ${name}_emulated)
  endif()
endforeach()

set(rows)
foreach(name IN LISTS FASTEC_TESTED_BACKENDS)
  if(BACKEND_${name}_ARCH AND NOT BACKEND_${name}_ARCH STREQUAL FASTEC_ARCH)
    unset(BACKEND_${name}_FAMILIES)
  else()
    add_backend_library(${name})
  endif()
  foreach(family IN LISTS BACKEND_${name}_FAMILIES)
    list(APPEND FASTEC_BACKENDS_${family} ${name})
  endforeach()
  if(eac IN_LIST BACKEND_${name}_FAMILIES AND NOT BACKEND_${name}_KERNELS MATCHES quad)
    list(APPEND FASTEC_ONE_WAY_BACKENDS ${name})
  endif()
  string(APPEND rows "[${name}]\n")
  foreach(word ARCH FIELD OPTION NEEDS KERNELS FAMILIES)
    string(REPLACE ";" " " value "${BACKEND_${name}_${word}}")
    string(APPEND rows "${word} = ${value}\n")
  endforeach()
endforeach()

# For tools/backends.py.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/backends.ini
     CONTENT "[DEFAULT]\nbuilt_for = ${FASTEC_ARCH}\n${rows}")
