# The same kernels as pclmul, with three operands and wider scans.
fastec_backend(pclmul_avx2
  ARCH x86_64
  FIELD binary
  OPTION pclmul
  NEEDS PCLMUL AVX2
  FLAGS -mavx2 -mbmi -mbmi2 -mpclmul
  KERNELS pclmul/binary.h avx2/lanes.h
  FAMILIES gls254)
