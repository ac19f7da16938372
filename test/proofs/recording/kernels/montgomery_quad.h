/* What weierstrass/ladder_quad.h takes from the Montgomery field of backends/quad.h, on the tape.
 */
#ifndef RECORDING_MONTGOMERY_QUAD_H
#define RECORDING_MONTGOMERY_QUAD_H

#include "constants.h"
#include "lanes.h"

#undef QUAD_LIMBS
#define QUAD_LIMBS ((size_t)TAPE_LINES)

typedef struct {
    quad limb[QUAD_LIMBS];
} fe;

static inline void fe_pick(fe *r, const fe *a, const fe *b, quad from)
{
    lanes_pick(r->limb, a->limb, b->limb, from);
}

static inline void fe_product(quad t[2 * QUAD_LIMBS], const fe *a, const fe *b, bool square)
{
    lanes_multiply(t + QUAD_LIMBS, a->limb, square ? a->limb : b->limb);
}

static inline void fe_carry(fe *r, const quad *t)
{
    for (int lane = 0; lane < 4; lane++)
        lane_set(r->limb, lane, lane_value(t, lane, LANE_LOOSE), LANE_TIGHT);
}

static inline void fe_settle(fe *r, const quad *t)
{
    for (int lane = 0; lane < 4; lane++) {
        tape_require(lane_terms(t, lane, 1) + lane_terms(t, lane, -1) <= 4,
                     "fe_settle gets at most four values");
        lane_set(r->limb, lane, lane_sum(t, lane), LANE_TIGHT);
    }
}

/* Only the loop around the steps calls these, and it is not linked. */
void fe_sqr(fe *r, const fe *a);
void fe_gather(fe *r, const uint64_t *const words[4], quad negate);
void fe_lane(uint64_t *words, const fe *a, int lane);

#endif
