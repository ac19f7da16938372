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
target_link_libraries(bench_senders PRIVATE Threads::Threads)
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
target_compile_definitions(bench_stack PRIVATE ONE_WAY_BACKEND="${fastest}")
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

foreach(curve p256 p384 p521)
  set(instance ${PROJECT_SOURCE_DIR}/engine-core/instances/curves/${curve}.ini)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${curve})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${folder}/curve_maps.h
    COMMAND ${FASTEC_PYTHON} ${baselines}/curve_maps.py ${instance} ${folder}/curve_maps.h
    DEPENDS ${baselines}/curve_maps.py ${instance} ${FASTEC_GENERATORS}
    VERBATIM)
  add_program(tradeoff_${curve} tradeoff.c ${folder}/curve_maps.h)
  target_include_directories(bench_tradeoff_${curve} SYSTEM PRIVATE ${folder} ${GMP_INCLUDE_DIR})
  fastec_unit(bench_tradeoff_${curve} ${curve} ${fastest})
endforeach()

add_program(chains chains.c)
target_compile_definitions(bench_chains PRIVATE ONE_WAY_BACKEND="${fastest}")

# Adds a method on a curve that is searched for, once on generated kernels and once on GMP.
function(add_rival method level bits)
  set(name ${method}_${level})
  set(folder ${PROJECT_BINARY_DIR}/generated/${name})
  set(generator ${BACKEND_${fastest}_GENERATOR})
  list(TRANSFORM generator REPLACE ".+" "${folder}/\\0.S" OUTPUT_VARIABLE assembly)
  add_custom_command(
    OUTPUT ${folder}/constants.h ${assembly}
    COMMAND ${FASTEC_PYTHON} ${baselines}/rival_curves.py ${method} ${level} ${bits} ${folder}
            ${generator}
    DEPENDS ${baselines}/rival_curves.py ${baselines}/curve_search.py ${FASTEC_GENERATORS}
    COMMENT "Searching for the curve of ${name}"
    VERBATIM)
  add_library(fastec_${name}_data INTERFACE ${folder}/constants.h)
  target_include_directories(fastec_${name}_data INTERFACE ${folder})
  target_link_libraries(fastec_${name}_data INTERFACE fastec_internal)
  foreach(arithmetic generated gmp)
    set(objects bench_${name}_${arithmetic})
    add_library(${objects} OBJECT rival_${method}.c)
    target_link_libraries(${objects} PRIVATE bench_support)
    fastec_unit(${objects} ${name} ${fastest})
    target_link_libraries(bench_chains PRIVATE ${objects})
  endforeach()
  target_include_directories(bench_${name}_gmp BEFORE PRIVATE ${baselines}/gmp)
  target_sources(bench_${name}_generated PRIVATE ${assembly})
endfunction()

set(levels 96 128 192)
set(chain_fields 269 358 536)
foreach(level bits IN ZIP_LISTS levels chain_fields)
  math(EXPR rivals_bits "2 * ${level} - 1")
  add_rival(chain ${level} ${bits})
  add_rival(weierstrass ${level} ${rivals_bits})
  add_rival(edwards ${level} ${rivals_bits})
endforeach()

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
    add_program(table5_${backend} table5.c)
    fastec_unit(bench_table5_${backend} gls254 ${backend})
  endif()
  # Only with one lane do both kinds of coordinates have the same field code.
  if(backend IN_LIST FASTEC_BACKENDS AND NOT backend STREQUAL vpclmul)
    add_program(coordinates_${backend} coordinates.c)
    fastec_unit(bench_coordinates_${backend} gls254 ${backend})
  endif()
endforeach()
add_program(coordinates_count coordinates.c)
target_compile_definitions(bench_coordinates_count PRIVATE COUNTING)
fastec_unit(bench_coordinates_count gls254 portable)
