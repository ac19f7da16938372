# ARM's carry-less multiplier.
fastec_backend(pmull
  ARCH aarch64
  FIELD binary
  OPTION pmull
  NEEDS NEON PMULL
  FLAGS -march=armv8-a+crypto
  KERNELS pmull/clmul.h neon/lanes.h
  FAMILIES gls254)
