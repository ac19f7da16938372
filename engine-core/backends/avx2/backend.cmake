# The rank of four-way fields in AVX2's lanes. No family has one, so `backend = avx2` runs the back
# ends below it. Several of those scan tables with this folder's lanes.h.
fastec_backend(avx2
  ARCH x86_64
  FIELD prime
  OPTION avx2
  NEEDS AVX2
  FLAGS -mavx2 -mbmi -mbmi2
  KERNELS avx2/lanes.h)
