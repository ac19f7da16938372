cmake_minimum_required(VERSION 3.18)
project(fastec VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An OpenSSL 3 provider for fast, constant-time key exchange and signatures")

set(FASTEC_TABLES default CACHE STRING "Table budget: none, small, default or large")
option(FASTEC_PROVIDER "Build the provider; without it only the core, which needs no OpenSSL" ON)
option(FASTEC_TESTS "Build the test programs" OFF)
option(FASTEC_WERROR "Treat warnings as errors" OFF)
option(FASTEC_CHECK "Assert the contracts of the arithmetic (for tests; not constant-time)" OFF)
option(FASTEC_TAINT "Mark secrets for Valgrind (for tests)" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Compiler)
include(PrimeUnits)

add_subdirectory(engine-core)
if(FASTEC_PROVIDER)
  find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
  add_subdirectory(provider)
  add_subdirectory(tools/bench)
endif()
if(FASTEC_TESTS)
  add_subdirectory(test/core)
endif()
