/* A step of the four-way addition chain. */
#include "eac/chain_quad.h"

/* The choice has a bit for whether this step is big, and one for the next. */
static void step(unsigned choice)
{
    fe4 x, y, both;

    take_lanes(y.limb, LANE_TIGHT);
    take_lanes(both.limb, LANE_TIGHT);
    chain_step_x(&x, &y, &both, mask_from_bit(choice & 1));
    chain_step_y(&x, &y, &both, mask_from_bit(choice >> 1));
    give_lanes(y.limb, LANE_TIGHT);
    give_lanes(both.limb, LANE_TIGHT);
}

const struct formula formulas[] = {{"chain_step", step, 4}, {NULL, NULL, 0}};
