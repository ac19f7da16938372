#include "baselines/glv_sac.h"
#include "rival_unit.h"

OUTLINE void exchange(uint8_t *secret, const uint64_t *key)
{
    struct jacobian product;

    glv_sac_multiply(&product, &curve_generator, key);
    fe_sqr(&product.z, &product.z);
    fe_divide(&product.x, &product.x, &product.z);
    fe_to_bytes(secret, &product.x);
}

RIVAL("GLV-SAC", exchange, 1)
