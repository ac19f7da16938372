/* The one-way formulas that only the standard curves have. */
#include "atomic/machine.h"
#include "weierstrass/ladder.h"

static void hamburg_start(unsigned choice)
{
    struct affine p;
    fe state[4];

    (void)choice;
    TAKE(p);
    ladder_start(state, &p);
    GIVE(state);
}

static void hamburg_finish(unsigned second)
{
    struct affine p;
    struct xyzz r;
    fe state[4];

    TAKE(state);
    TAKE(p);
    ladder_finish(&r, state, mask_from_bit(second), &p);
    GIVE(r);
}

/* Runs the chosen column, or none, on the curve that w scales. A doubling follows, which must leave
 * the whole running point ready for any column. */
static void atomic(unsigned column)
{
    struct pattern_machine machine = {.slots[P_K] = PATTERN_K};
    const bool subtracts = PATTERN_COLUMNS > COLUMN_SUBTRACT;
    const mask twice[PATTERN_COLUMNS_MAX] = {[COLUMN_DOUBLE] = ~(mask)0};
    mask chosen[PATTERN_COLUMNS_MAX + 1] = {0};
    fe w;

    TAKE(w);
    for (int i = 0; i < PATTERN_K_POWER; i++)
        fe_mul(&machine.slots[P_K], &machine.slots[P_K], &w);
    take_elements(machine.slots, P_QY + 1);
    if (!subtracts) {
        fe_negate_if(&machine.slots[P_QX], ~(mask)0);
        fe_negate_if(&machine.slots[P_QY], mask_from_bit(column != COLUMN_SUBTRACT));
    }
    chosen[column == COLUMN_SUBTRACT && !subtracts ? COLUMN_ADD : column] = ~(mask)0;
    pattern_run(&machine, chosen);
    give_elements(machine.slots, P_ZZ);
    pattern_run(&machine, twice);
    /* The family for any a, whose constant scales as a does, keeps no powers of Z. */
    give_elements(machine.slots, PATTERN_K_POWER == 4 ? P_ZZ : PATTERN_STATE);
}

const struct formula formulas[] = {
    {"hamburg_start", hamburg_start, 1},
    {"hamburg_finish", hamburg_finish, 2},
    {"atomic", atomic, PATTERN_COLUMNS_MAX + 1},
    {NULL, NULL, 0},
};
