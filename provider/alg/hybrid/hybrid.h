/* TLS groups that pair ML-KEM-768 with an exchange on a curve. */
#ifndef PROVIDER_ALG_HYBRID_HYBRID_H
#define PROVIDER_ALG_HYBRID_HYBRID_H

#include "algorithm.h"

extern const struct algorithm hybrid_algorithm;

#endif
