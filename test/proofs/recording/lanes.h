/* Four-way elements on the tape. The formulas add and move limbs with C's operators, which no
 * function sees. So limb i of a lane counts how often the value of line i is in it. That also shows
 * whether a sum stays within what the kernels are proved for. */
#ifndef RECORDING_LANES_H
#define RECORDING_LANES_H

#include <stdio.h>

#include "backends/quad.h"
#include "tape.h"

#define QUAD_TARGET

/* Nothing is gained by unrolling these long loops. */
#undef UNROLL
#define UNROLL

enum lane_kind { LANE_TIGHT, LANE_LOOSE, LANE_TWO_LOOSE };

static enum lane_kind lane_kinds[TAPE_LINES];

static inline void lane_set(quad *limbs, int lane, size_t line, enum lane_kind kind)
{
    for (size_t i = 0; i < TAPE_LINES; i++)
        limbs[i][lane] = i == line;
    lane_kinds[line] = kind;
}

/* How many values the lane adds, for the sign 1, or subtracts, for -1. */
static inline int64_t lane_terms(const quad *limbs, int lane, int sign)
{
    int64_t count = 0;

    for (size_t i = 0; i < TAPE_LINES; i++)
        if (sign * limbs[i][lane] > 0)
            count += sign * limbs[i][lane] * (lane_kinds[i] == LANE_TWO_LOOSE ? 2 : 1);
    return count;
}

/* A new line with the lane's value. */
static inline size_t lane_sum(const quad *limbs, int lane)
{
    printf("sum");
    for (size_t i = 0; i < TAPE_LINES; i++)
        if (limbs[i][lane] != 0)
            printf(" %d %zu", (int)limbs[i][lane], i);
    return tape_line(" ");
}

/* The same, for a lane that must be zero or one value, of this kind or a tighter. */
static inline size_t lane_value(const quad *limbs, int lane, enum lane_kind kind)
{
    tape_require(lane_terms(limbs, lane, 1) <= 1 && lane_terms(limbs, lane, -1) == 0,
                 "an operand is no sum");
    for (size_t i = 0; i < TAPE_LINES; i++)
        tape_require(limbs[i][lane] == 0 || lane_kinds[i] <= kind, "an operand has its carries");
    return lane_sum(limbs, lane);
}

static inline void lanes_multiply(quad *r, const quad *a, const quad *b)
{
    for (int lane = 0; lane < 4; lane++) {
        const size_t x = lane_value(a, lane, LANE_TIGHT), y = lane_value(b, lane, LANE_TIGHT);

        lane_set(r, lane, tape_line("mul %zu %zu", x, y), LANE_LOOSE);
    }
}

static inline quad quad_pick(quad a, quad b, quad from)
{
    return quad_shuffle(a, b, from);
}

static inline void lanes_pick(quad *r, const quad *a, const quad *b, quad from)
{
    for (size_t i = 0; i < TAPE_LINES; i++)
        r[i] = quad_pick(a[i], b[i], from);
}

static inline void take_lanes(quad *r, enum lane_kind kind)
{
    for (int lane = 0; lane < 4; lane++)
        lane_set(r, lane, tape_line("input"), kind);
}

static inline void give_lanes(const quad *a, enum lane_kind kind)
{
    for (int lane = 0; lane < 4; lane++)
        tape_line("output %zu", lane_value(a, lane, kind));
}

#endif
