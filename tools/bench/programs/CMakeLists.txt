# The programs that tools/benchmark runs. They land in bench/ under the build folder.

set(FASTEC_BENCH_CRATES "" CACHE FILEPATH "The static library built from tools/bench/crates")
set(FASTEC_BENCH_SECP256K1 "" CACHE PATH "The prefix of a libsecp256k1 to time")
set(FASTEC_BENCH_LIB25519 "" CACHE PATH "The prefix of a lib25519 to time")

find_package(OpenSSL 3.0 REQUIRED COMPONENTS SSL)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
set(baselines ${PROJECT_SOURCE_DIR}/tools/bench/baselines)
# The baselines multiply one element at a time.
list(GET FASTEC_ONE_WAY_BACKENDS 0 fastest)

add_library(bench_support STATIC paint.c support.c)
target_include_directories(bench_support PUBLIC ..)
target_link_libraries(bench_support PUBLIC fastec_core fastec_internal fastec_timer m)

# Nothing calls it, so it cannot be in an archive. One object serves all, so that they compare.
add_library(bench_pace OBJECT pace.c)
target_link_libraries(bench_pace PRIVATE bench_support)
target_compile_options(bench_pace PRIVATE -falign-loops=64)

function(add_program name)
  add_executable(bench_${name} ${ARGN} $<TARGET_OBJECTS:bench_pace>)
  target_link_libraries(bench_${name} PRIVATE bench_support)
endfunction()

add_program(evp evp.c)
add_program(senders senders.c)
add_program(first_signature first_signature.c)
add_program(threads threads.c)
target_compile_definitions(bench_threads PRIVATE _GNU_SOURCE)
target_link_libraries(bench_threads PRIVATE Threads::Threads)
add_program(handshakes handshakes.c)
target_link_libraries(bench_handshakes PRIVATE OpenSSL::SSL)
add_program(libssl libssl.c)
target_link_libraries(bench_libssl PRIVATE OpenSSL::SSL)
add_program(bystander bystander.c)
target_link_libraries(bench_bystander PRIVATE OpenSSL::SSL)
add_program(stack stack.c)
target_link_options(bench_stack PRIVATE LINKER:--wrap=fastec_wipe_stack)

# The rest are set against the module's tables.
if(FASTEC_TABLES STREQUAL none)
  return()
endif()

add_program(peers peers.c peer_core.c peer_core25519.c)
if(FASTEC_BENCH_CRATES)
  target_compile_definitions(bench_peers PRIVATE WITH_CRATES)
  target_link_libraries(bench_peers PRIVATE ${FASTEC_BENCH_CRATES} Threads::Threads
                                            ${CMAKE_DL_LIBS})
endif()

# Adds a static library, if FASTEC_BENCH_<name> gives its prefix.
function(add_peer name archive source)
  if(FASTEC_BENCH_${name})
    find_library(${name} ${archive} REQUIRED HINTS ${FASTEC_BENCH_${name}}
                 PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib)
    target_sources(bench_peers PRIVATE ${source})
    target_compile_definitions(bench_peers PRIVATE WITH_${name})
    target_include_directories(bench_peers SYSTEM PRIVATE ${FASTEC_BENCH_${name}}/include)
    target_link_libraries(bench_peers PRIVATE ${${name}})
  endif()
endfunction()

add_peer(SECP256K1 libsecp256k1.a peer_secp256k1.c)
add_peer(LIB25519 lib25519.a peer_lib25519.c)

foreach(curve IN LISTS FASTEC_EAC_CURVES)
  foreach(backend IN LISTS FASTEC_BACKENDS_eac)
    add_program(chain_stack_${curve}_${backend} EXCLUDE_FROM_ALL chain_stack.c)
    fastec_unit(bench_chain_stack_${curve}_${backend} ${curve} ${backend})
  endforeach()
endforeach()

foreach(curve p256 secp256k1)
  add_program(atomic_count_${curve} atomic_count.c)
  fastec_unit(bench_atomic_count_${curve} ${curve} portable)
endforeach()

foreach(curve p256 p384)
  set(instance ${PROJECT_SOURCE_DIR}/engine-core/instances/curves/${curve}.ini)
  add_custom_command(
    OUTPUT ${curve}_tables.c
    COMMAND ${FASTEC_PYTHON} ${baselines}/fixed_base_tables.py ${instance} ${curve}_tables.c
    DEPENDS ${baselines}/fixed_base_tables.py ${instance} ${FASTEC_GENERATORS}
    COMMENT "Generating tables of many sizes for ${curve}"
    VERBATIM)
  add_program(tradeoff_${curve} tradeoff.c ${curve}_tables.c)
  fastec_unit(bench_tradeoff_${curve} ${curve} ${fastest})
endforeach()
set_target_properties(bench_tradeoff_p384 PROPERTIES EXCLUDE_FROM_ALL ON)

set(folder ${PROJECT_BINARY_DIR}/generated/glv)
add_custom_command(
  OUTPUT ${folder}/constants.h ${folder}/adx.S
  COMMAND ${FASTEC_PYTHON} ${baselines}/glv_curve.py ${folder}
  DEPENDS ${baselines}/glv_curve.py ${FASTEC_GENERATORS}
  COMMENT "Generating the constants and kernels of the GLV-SAC curve"
  VERBATIM)
add_library(fastec_glv_data INTERFACE)
target_include_directories(fastec_glv_data INTERFACE ${folder})
target_link_libraries(fastec_glv_data INTERFACE fastec_internal)
add_program(chains chains.c ${folder}/constants.h)
if(fastest STREQUAL adx)
  target_sources(bench_chains PRIVATE ${folder}/adx.S)
endif()
fastec_unit(bench_chains glv ${fastest})

add_custom_command(
  OUTPUT tradeoff_maps.h
  COMMAND ${FASTEC_PYTHON} ${baselines}/dsa_maps.py tradeoff_maps.h
  DEPENDS ${baselines}/dsa_maps.py ${FASTEC_GENERATORS}
  VERBATIM)
add_program(dsa_tradeoff dsa_tradeoff.c tradeoff_maps.h)
target_include_directories(bench_dsa_tradeoff SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
fastec_unit(bench_dsa_tradeoff dsa ${fastest})

foreach(backend IN LISTS FASTEC_BACKENDS_gls254)
  if(backend IN_LIST FASTEC_BACKENDS)
    add_program(table8_${backend} table8.c)
    target_link_libraries(bench_table8_${backend} PRIVATE Threads::Threads)
    fastec_unit(bench_table8_${backend} gls254 ${backend})
  endif()
endforeach()
