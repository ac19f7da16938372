# The one timer, for `fastec speed` and for the benchmark.

add_library(fastec_timer STATIC contender.c interleave.c timer.c)
target_include_directories(fastec_timer PUBLIC .)
target_link_libraries(fastec_timer PUBLIC OpenSSL::Crypto)
