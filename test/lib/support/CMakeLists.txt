# What the C programs that use the module through EVP share. They load the module of their own build.

add_library(fastec_support STATIC heap.c host.c keys.c nonces.c operations.c)
target_include_directories(fastec_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine-core/include)
target_compile_definitions(fastec_support PRIVATE MODULE="${PROJECT_BINARY_DIR}/fastec.so"
                           DSA_DOMAIN="${PROJECT_SOURCE_DIR}/test/data/dsa2048.pem")
target_include_directories(fastec_support SYSTEM PUBLIC ${OPENSSL_INCLUDE_DIR})
target_compile_definitions(fastec_support PUBLIC _GNU_SOURCE
                           MODULE_AT_ONCE="${PROJECT_BINARY_DIR}/at-once/fastec.so")
target_link_libraries(fastec_support PUBLIC fastec_curve_list fastec_painter)

# The module, but for a cache that gives a table at the first use.
set(provider ${PROJECT_SOURCE_DIR}/provider)
add_library(fastec_at_once MODULE ${provider}/module.c ${provider}/alg/cache/table_cache.c
            "$<FILTER:$<TARGET_OBJECTS:fastec_provider>,EXCLUDE,table_cache>")
set_target_properties(fastec_at_once PROPERTIES PREFIX "" OUTPUT_NAME fastec
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/at-once)
target_include_directories(fastec_at_once PRIVATE ${provider})
target_compile_definitions(fastec_at_once PRIVATE TABLES_AT_ONCE=true)
target_compile_options(fastec_at_once PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
target_link_libraries(fastec_at_once PRIVATE fastec_core OpenSSL::Crypto)
target_link_options(fastec_at_once PRIVATE LINKER:--exclude-libs,ALL)

function(add_host name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE fastec_support OpenSSL::Crypto)
  add_dependencies(${name} fastec fastec_at_once)
endfunction()

# Their state outlives any one library context.
foreach(mock mock_fips mock_oqs mock_token)
  add_library(${mock} MODULE ${mock}.c)
  set_target_properties(${mock} PROPERTIES PREFIX "")
  target_link_libraries(${mock} PRIVATE OpenSSL::Crypto)
  target_link_options(${mock} PRIVATE LINKER:-z,nodelete)
endforeach()
target_compile_definitions(mock_oqs PRIVATE MODULE="${PROJECT_BINARY_DIR}/fastec.so")
