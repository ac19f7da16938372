# dsa_tradeoff: built with the tests, or when asked for by name.

if(FASTEC_TABLES STREQUAL none)
  return()
endif()

add_custom_command(
  OUTPUT tradeoff_maps.h
  COMMAND ${FASTEC_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/maps.py tradeoff_maps.h
  DEPENDS maps.py ${FASTEC_GENERATORS}
  VERBATIM)

list(GET FASTEC_PRIME_BACKENDS -1 backend)
add_executable(dsa_tradeoff tradeoff.c tradeoff_maps.h)
target_include_directories(dsa_tradeoff SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(dsa_tradeoff PRIVATE fastec_core fastec_dsa_${backend}_flags)
if(NOT FASTEC_TESTS)
  set_target_properties(dsa_tradeoff PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
