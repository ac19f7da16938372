# Sizes each wipe of the stack from the object code. stack_depths.py says how.

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Unoptimised, a unit would take hundreds of kilobytes of stack, so no build leaves it that way.
# -O3 makes it larger and no faster: the loops that matter ask for their own unrolling.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(REGEX MATCHALL " -O[^ ]*" levels " -O0 ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
list(GET levels -1 level)
if(level MATCHES "-O[0g]" OR type STREQUAL RELEASE)
  set(FASTEC_UNIT_LEVEL -O2)
endif()
# At -Os, -O1 and -O3, GCC gives plain-C ML-KEM more stack than the core may take.
set(FASTEC_UNIT_LEVEL_mlkem -O2)

# Adds an object library of one source to `target`, and to what fastec_size_wipes() reads for it.
function(fastec_add_measured target objects)
  target_compile_options(${objects} PRIVATE ${FASTEC_UNIT_LEVEL} -fstack-usage -fno-lto)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  set_property(TARGET ${target} APPEND PROPERTY FASTEC_MEASURED ${objects})
endfunction()

function(fastec_size_wipes target)
  get_target_property(libraries ${target} FASTEC_MEASURED)
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  set(script ${PROJECT_SOURCE_DIR}/cmake/stack_depths.py)
  set(output ${PROJECT_BINARY_DIR}/generated/${target}_stack)
  add_custom_command(
    OUTPUT ${output}.c ${output}.json
    COMMAND Python3::Interpreter -B ${script} ${CMAKE_READELF} ${output} ${objects}
    DEPENDS ${script} ${libraries} ${objects}
    COMMENT "Measuring the stack of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output}.c)
endfunction()
