# Plain C. Its kernels also stand in for those that another back end does not supply.
fastec_backend(portable
  OPTION portable
  FAMILIES gls254 eac edwards weierstrass modp mlkem)
