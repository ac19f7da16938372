#include "baselines/edwards_sac.h"
#include "rival_unit.h"

OUTLINE void exchange(uint8_t *secret, const uint64_t *key)
{
    static const struct affine generator = CURVE_G;
    struct point product;

    edwards_sac_multiply(&product, &generator, key);
    fe_divide(&product.x, &product.x, &product.z);
    fe_to_bytes(secret, &product.x);
}

RIVAL("Edwards GLV-SAC", exchange, 1)
