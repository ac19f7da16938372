add_library(fastec_timer STATIC contender.c interleave.c timer.c)
target_include_directories(fastec_timer PUBLIC .)
target_link_libraries(fastec_timer PUBLIC OpenSSL::Crypto)

add_executable(fastec-speed speed.c)
set_target_properties(fastec-speed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(fastec-speed PRIVATE fastec_timer)

# The tests check the baselines' answers. Without tables there is no splitting to set them against.
if((FASTEC_BENCH OR FASTEC_TESTS) AND NOT FASTEC_TABLES STREQUAL none)
  add_subdirectory(programs)
endif()
