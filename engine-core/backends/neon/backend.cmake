# Scans tables with NEON, and multiplies in plain C.
fastec_backend(neon
  ARCH aarch64
  FIELD prime
  NEEDS NEON
  KERNELS neon/lanes.h
  FAMILIES eac edwards weierstrass modp)
