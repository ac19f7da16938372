/* The formulas of an Edwards curve and the Montgomery ladder, one-way or four-way. */
#include "edwards/ladder.h"

#ifdef BACKEND_HAS_MERSENNE_QUAD

#include "edwards/point_quad.h"

static void take_point(struct point *p)
{
    take_lanes(p->xytz.limb, LANE_LOOSE);
}

static void give_point(const struct point *p)
{
    give_lanes(p->xytz.limb, LANE_LOOSE);
}

static void step(unsigned swap)
{
    fe4 state, fixed;
    fe u;

    take_lanes(state.limb, LANE_LOOSE);
    TAKE(u);
    fe4_set(&fixed, &fe_zero, &fe_zero, &fe_one, &u);
    ladder_step(&state, &fixed, mask_from_bit(swap));
    give_lanes(state.limb, LANE_LOOSE);
}

#else

#include "edwards/point.h"

static void take_point(struct point *p)
{
    TAKE(*p);
}

static void give_point(const struct point *p)
{
    GIVE(*p);
}

static void step(unsigned swap)
{
    fe state[4], u;

    TAKE(state);
    TAKE(u);
    ladder_step(&state[0], &state[1], &state[2], &state[3], &u, mask_from_bit(swap));
    GIVE(state);
}

#endif

/* The choice has a bit for aliasing, and one for subtracting. */
static void sum(unsigned choice)
{
    struct point p, q, other, *r = choice & 1 ? &p : &other;
    struct addend addend, negated;

    take_point(&p);
    take_point(&q);
    addend_from_point(&addend, &q);
    addend_negate(&negated, &addend);
    point_add(r, &p, choice & 2 ? &negated : &addend);
    give_point(r);
}

static void mixed(unsigned aliased)
{
    struct point p, other, *r = aliased ? &p : &other;
    struct entry q;

    take_point(&p);
    TAKE(q);
    point_add_entry(r, &p, &q);
    give_point(r);
}

/* The choice has a bit for aliasing, and one for doubling again. */
static void twice(unsigned choice)
{
    struct point p, other, *r = choice & 1 ? &p : &other;

    take_point(&p);
    point_double(r, &p, 1 + choice / 2);
    give_point(r);
}

const struct formula formulas[] = {
    {"edwards_add", sum, 4},
    {"edwards_add_entry", mixed, 2},
    {"edwards_double", twice, 4},
    {"montgomery_step", step, 2},
    {NULL, NULL, 0},
};
