# The OpenSSL side. fastec_provider is all of it but the exported symbol, and starts at
# fastec_provider_init().

add_library(fastec_provider OBJECT
  armor.c digest.c entry.c error.c key_decoder.c key_encoder.c options.c random.c raw_key.c
  registry.c stock.c text.c tls.c
  alg/catalog.c
  alg/raw_keymgmt.c alg/raw_keyexch.c alg/raw_kem.c alg/kem.c alg/hybrid.c alg/schnorr.c
  alg/wrapped.c alg/wrapped_encoder.c alg/integer.c
  alg/nonce.c alg/dss_context.c alg/dss_der.c alg/dss_sign.c
  alg/dsa_cache.c alg/dsa_encoders.c alg/dsa_keymgmt.c alg/dsa_signature.c
  alg/ec_encoders.c alg/ec_generate.c alg/ec_key.c alg/ec_keymgmt.c alg/ec_policy.c
  alg/ecdh.c alg/ecdsa.c)
target_include_directories(fastec_provider PUBLIC .)
target_compile_definitions(fastec_provider PRIVATE FASTEC_VERSION="${PROJECT_VERSION}"
                                                   OPENSSL_NO_DEPRECATED)
target_compile_options(fastec_provider PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
target_link_libraries(fastec_provider PUBLIC fastec_core OpenSSL::Crypto)

add_library(fastec MODULE module.c)
set_target_properties(fastec PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(fastec PRIVATE fastec_provider)
target_link_options(fastec PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS fastec LIBRARY DESTINATION ${FASTEC_MODULE_DIR})

if(FASTEC_STATIC)
  # One object with one global symbol, so that no name of ours can clash with the program's.
  add_custom_command(
    OUTPUT builtin.o
    COMMAND ${CMAKE_LINKER} -r -o builtin.o $<TARGET_OBJECTS:fastec_provider>
            $<TARGET_FILE:fastec_core>
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=fastec_provider_init builtin.o
    DEPENDS $<TARGET_OBJECTS:fastec_provider> fastec_provider fastec_core
    COMMAND_EXPAND_LISTS VERBATIM)
  configure_file(builtin.h include/fastec/builtin.h COPYONLY)
  add_library(fastec_static STATIC builtin.o)
  set_target_properties(fastec_static PROPERTIES OUTPUT_NAME fastec LINKER_LANGUAGE C
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(fastec_static INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_link_libraries(fastec_static INTERFACE ${GMP_LIBRARY} OpenSSL::Crypto)
  install(TARGETS fastec_static)
  install(FILES builtin.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fastec)
endif()
