add_library(fastec_timer STATIC contender.c interleave.c timer.c)
target_include_directories(fastec_timer PUBLIC .)
target_link_libraries(fastec_timer PUBLIC OpenSSL::Crypto)

# The tests check the baselines' answers. Without tables there is no splitting to set them against.
if((FASTEC_BENCH OR FASTEC_TESTS) AND NOT FASTEC_TABLES STREQUAL none)
  add_subdirectory(programs)
endif()
