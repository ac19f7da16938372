# What the C programs that use the module through EVP share. They load the module of their own build.

add_library(fastec_support STATIC heap.c host.c keys.c nonces.c operations.c stack.c)
target_include_directories(fastec_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine-core/include)
target_compile_definitions(fastec_support PRIVATE MODULE="${PROJECT_BINARY_DIR}/fastec.so"
                           DSA_DOMAIN="${CMAKE_CURRENT_SOURCE_DIR}/dsa2048.pem")
target_include_directories(fastec_support SYSTEM PUBLIC ${OPENSSL_INCLUDE_DIR})
target_compile_definitions(fastec_support PUBLIC _GNU_SOURCE)
target_link_libraries(fastec_support PUBLIC fastec_curve_list)

function(add_host name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE fastec_support OpenSSL::Crypto)
  add_dependencies(${name} fastec)
endfunction()

# Its tables outlive any one library context.
add_library(mock_fips MODULE mock_fips.c)
set_target_properties(mock_fips PROPERTIES PREFIX "")
target_link_libraries(mock_fips PRIVATE OpenSSL::Crypto)
target_link_options(mock_fips PRIVATE LINKER:-z,nodelete)
