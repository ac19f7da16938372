# The programs that tools/benchmark runs. They land in bench/ under the build folder.

set(FASTEC_BENCH_CRATES "" CACHE FILEPATH "The static library built from product/libraries/crates")
set(FASTEC_BENCH_LIB25519 "" CACHE PATH "The prefix of a lib25519 to time")

find_package(OpenSSL 3.0 REQUIRED COMPONENTS SSL)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
# The baselines multiply one element at a time.
list(GET FASTEC_ONE_WAY_BACKENDS 0 fastest)

add_library(bench_support STATIC common/paint.c common/support.c)
target_include_directories(bench_support PUBLIC common papers)
target_link_libraries(bench_support PUBLIC fastec_core fastec_internal fastec_painter fastec_timer m)

# Nothing calls it, so it cannot be in an archive. One object serves all, so that they compare.
add_library(bench_pace OBJECT common/pace.c)
target_link_libraries(bench_pace PRIVATE bench_support)
target_compile_options(bench_pace PRIVATE -falign-loops=64)

function(add_program name)
  add_executable(bench_${name} ${ARGN} $<TARGET_OBJECTS:bench_pace>)
  target_link_libraries(bench_${name} PRIVATE bench_support)
endfunction()

add_subdirectory(product)
if(NOT FASTEC_TABLES STREQUAL none)
  add_subdirectory(papers)
endif()
