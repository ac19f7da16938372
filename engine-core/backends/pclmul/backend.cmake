# PCLMULQDQ, in SSE's encoding.
fastec_backend(pclmul
  ARCH x86_64
  FIELD binary
  OPTION pclmul
  NEEDS PCLMUL
  FLAGS -msse4.1 -mpclmul
  KERNELS pclmul/binary.h
  FAMILIES gls254)
