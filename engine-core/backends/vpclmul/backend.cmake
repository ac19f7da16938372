# The same kernels as pclmul, on two elements at once.
fastec_backend(vpclmul
  ARCH x86_64
  FIELD binary
  OPTION vpclmul
  NEEDS PCLMUL AVX2 VPCLMUL
  FLAGS -mavx2 -mbmi -mbmi2 -mpclmul -mvpclmulqdq
  KERNELS vpclmul/limb.h pclmul/binary.h avx2/lanes.h
  FAMILIES gls254
  EMULATED_ON pclmul_avx2)
