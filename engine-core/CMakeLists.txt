# The arithmetic: a static library that never sees OpenSSL.

# What code inside the core sees. Tests and tools that assemble their own units link it too.
add_library(fastec_internal INTERFACE)
target_include_directories(fastec_internal INTERFACE . include)

fastec_instance(gls254 gls254 ${FASTEC_TABLES})
fastec_instances(FASTEC_EAC_CURVES eac ${FASTEC_TABLES} instances/eac)
fastec_instances(FASTEC_CURVES weierstrass ${FASTEC_TABLES} instances/curves)
fastec_instances(FASTEC_EDWARDS_CURVES edwards ${FASTEC_TABLES} instances/edwards)
fastec_instance(dsa modp ${FASTEC_TABLES})
fastec_instance(mlkem768 mlkem ${FASTEC_TABLES})

if(FASTEC_BACKENDS_modp)
  find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
  find_library(GMP_LIBRARY gmp REQUIRED)
  target_include_directories(fastec_dsa_data SYSTEM INTERFACE ${GMP_INCLUDE_DIR})
  target_compile_definitions(fastec_dsa_data INTERFACE UNIT_ANY_LENGTH)
endif()

set(FASTEC_INSTANCES gls254 ${FASTEC_EAC_CURVES} ${FASTEC_CURVES} ${FASTEC_EDWARDS_CURVES} dsa
                     mlkem768)
fastec_core(fastec_core "${FASTEC_BACKENDS}" "${FASTEC_INSTANCES}")

foreach(list FASTEC_EAC_CURVES FASTEC_CURVES FASTEC_EDWARDS_CURVES FASTEC_INSTANCES)
  set(${list} ${${list}} PARENT_SCOPE)
endforeach()
