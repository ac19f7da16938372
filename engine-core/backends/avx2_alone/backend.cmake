# The four-way field of avx2 beside plain C, for a CPU or a virtual machine that lacks ADX.
fastec_backend(avx2_alone
  ARCH x86_64
  FIELD prime
  OPTION avx2
  NEEDS AVX2
  FLAGS -mavx2 -mbmi -mbmi2
  KERNELS avx2/mersenne_quad.h avx2/lanes.h
  FAMILIES eac edwards)
