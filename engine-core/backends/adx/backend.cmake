# Multiplies by mulx, adcx and adox, and scans tables with AVX2. DSA multiplies through GMP.
fastec_backend(adx
  ARCH x86_64
  FIELD prime
  OPTION adx
  NEEDS ADX AVX2
  FLAGS -mavx2 -mbmi -mbmi2 -madx -mno-red-zone
  KERNELS adx/prime.h adx/divstep.h avx2/lanes.h
  GENERATOR adx
  FAMILIES eac edwards weierstrass modp)
