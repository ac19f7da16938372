/* A step of the four-way ladder on a short Weierstrass curve. */
#include "weierstrass/ladder_quad.h"

static void step(unsigned swap)
{
    fe x, y, factors;

    take_lanes(x.limb, LANE_TIGHT);
    take_lanes(y.limb, LANE_TIGHT);
    ladder_step(&x, &y, &factors, mask_from_bit(swap));
    give_lanes(x.limb, LANE_TIGHT);
    give_lanes(y.limb, LANE_TIGHT);
    give_lanes(factors.limb, LANE_TIGHT);
}

const struct formula formulas[] = {{"hamburg_step", step, 2}, {NULL, NULL, 0}};
