/* The patterns of "Revisiting atomic patterns for scalar multiplications on elliptic curves", as
 * printed there (section 4.1 and Table 11). The columns of a family share one sequence of field
 * operations and differ only in their operands.
 *
 * The running point is Jacobian (X, Y, Z), with ZZ = Z^2 and ZZZ = Z^3 where a family keeps them.
 * An addition may leave those two stale, so a doubling must come before the next one. (QX, QY) is
 * the affine point to add; additions require that it is not +- the running point. */
#ifndef ATOMIC_PATTERNS_H
#define ATOMIC_PATTERNS_H

#include <stdint.h>

#include "constants.h"

enum pattern_register {
    /* The running point */
    P_X,
    P_Y,
    P_Z,
    P_ZZ,
    P_ZZZ,
    /* Inputs: the point to add, and the curve's constant, I or a */
    P_QX,
    P_QY,
    P_K,
    P_R0,
    P_R1,
    P_R2,
    P_R3,
    /* Takes the result of a dummy operation */
    P_NONE,
    PATTERN_REGISTERS,
    PATTERN_STATE = P_QX,
    PATTERN_INPUTS = P_R0,
};

enum pattern_operation { P_ADD, P_SUB, P_MUL, P_SQR, P_MOVE };

enum { COLUMN_DOUBLE, COLUMN_ADD, COLUMN_SUBTRACT, PATTERN_COLUMNS_MAX };

struct pattern_step {
    uint8_t operation;
    struct {
        uint8_t result, a, b; /* a square or a move has no b */
    } column[PATTERN_COLUMNS_MAX];
};

/* Without a subtraction column, (QX, QY) hold the negated coordinates of the point to add. The
 * constant scales by the PATTERN_K_POWER of an isomorphism. */

/* clang-format off */
#if CURVE_A_IS_ZERO

/* 2S + 7M + 8A */
#define PATTERN_COLUMNS 2
#define PATTERN_K CURVE_A
#define PATTERN_K_POWER 0
static const struct pattern_step pattern_steps[] = {
    /*         doubling                   addition */
    {P_ADD,  {{P_R0,  P_Y,  P_Y },       {P_NONE, P_Y,  P_Y  }}},
    {P_MUL,  {{P_R1,  P_R0, P_Y },       {P_R0,   P_QX, P_ZZ }}},
    {P_ADD,  {{P_Y,   P_R1, P_R1},       {P_R1,   P_X,  P_R0 }}},
    {P_SQR,  {{P_R2,  P_X,  0   },       {P_R2,   P_R1, 0    }}},
    {P_MUL,  {{P_R3,  P_R0, P_Z },       {P_R0,   P_X,  P_R2 }}},
    {P_MUL,  {{P_Z,   P_Y,  P_X },       {P_R3,   P_Z,  P_R1 }}},
    {P_MUL,  {{P_R0,  P_R1, P_Y },       {P_X,    P_QY, P_ZZZ}}},
    {P_MUL,  {{P_ZZ,  P_R3, P_R3},       {P_Z,    P_R2, P_R1 }}},
    {P_ADD,  {{P_R1,  P_R2, P_R2},       {P_R1,   P_R0, P_R0 }}},
    {P_ADD,  {{P_R1,  P_R1, P_R2},       {P_R2,   P_Y,  P_X  }}},
    {P_SQR,  {{P_X,   P_R1, 0   },       {P_X,    P_R2, 0    }}},
    {P_SUB,  {{P_X,   P_X,  P_Z },       {P_R1,   P_R1, P_Z  }}},
    {P_SUB,  {{P_X,   P_X,  P_Z },       {P_X,    P_X,  P_R1 }}},
    {P_SUB,  {{P_Z,   P_Z,  P_X },       {P_R0,   P_R0, P_X  }}},
    {P_MUL,  {{P_ZZZ, P_ZZ, P_R3},       {P_R1,   P_Y,  P_Z  }}},
    {P_MUL,  {{P_Y,   P_R1, P_Z },       {P_Y,    P_R2, P_R0 }}},
    {P_SUB,  {{P_Y,   P_Y,  P_R0},       {P_Y,    P_Y,  P_R1 }}},
    {P_MOVE, {{P_Z,   P_R3, 0   },       {P_Z,    P_R3, 0    }}},
};

#elif defined(CURVE_I) && !defined(PATTERN_ANY_A)

/* 2S + 8M + 10A, with I = sqrt(-a / 3) */
#define PATTERN_COLUMNS 3
#define PATTERN_K CURVE_I
#define PATTERN_K_POWER 2
static const struct pattern_step pattern_steps[] = {
    /*         doubling               addition                  subtraction */
    {P_MUL,  {{P_R0,  P_K,  P_ZZ},   {P_R1,   P_QX,  P_ZZ },   {P_R1,   P_QX,  P_ZZ }}},
    {P_SUB,  {{P_R1,  P_X,  P_R0},   {P_R1,   P_R1,  P_X  },   {P_R1,   P_R1,  P_X  }}},
    {P_ADD,  {{P_R2,  P_Y,  P_Y },   {P_NONE, P_Y,   P_Y  },   {P_ZZ,   P_Y,   P_Y  }}},
    {P_MUL,  {{P_ZZ,  P_Y,  P_R2},   {P_R2,   P_R1,  P_R1 },   {P_R2,   P_R1,  P_R1 }}},
    {P_ADD,  {{P_Y,   P_ZZ, P_ZZ},   {P_NONE, P_R2,  P_R2 },   {P_NONE, P_R2,  P_R2 }}},
    {P_MUL,  {{P_R3,  P_R2, P_Z },   {P_R3,   P_X,   P_R2 },   {P_R3,   P_X,   P_R2 }}},
    {P_MUL,  {{P_R2,  P_Y,  P_X },   {P_R0,   P_QY,  P_ZZZ},   {P_R0,   P_QY,  P_ZZZ}}},
    {P_ADD,  {{P_X,   P_X,  P_R0},   {P_NONE, P_X,   P_R0 },   {P_R0,   P_ZZ,  P_R0 }}},
    {P_MUL,  {{P_R0,  P_R1, P_X },   {P_ZZZ,  P_R1,  P_R2 },   {P_ZZZ,  P_R1,  P_R2 }}},
    {P_MUL,  {{P_R1,  P_ZZ, P_Y },   {P_R2,   P_Z,   P_R1 },   {P_R2,   P_Z,   P_R1 }}},
    {P_ADD,  {{P_X,   P_R0, P_R0},   {P_X,    P_R3,  P_R3 },   {P_X,    P_R3,  P_R3 }}},
    {P_ADD,  {{P_R0,  P_R0, P_X },   {P_X,    P_ZZZ, P_X  },   {P_X,    P_ZZZ, P_X  }}},
    {P_SQR,  {{P_X,   P_R0, 0   },   {P_ZZ,   P_R2,  0    },   {P_ZZ,   P_R2,  0    }}},
    {P_SUB,  {{P_X,   P_X,  P_R2},   {P_R0,   P_R0,  P_Y  },   {P_R0,   P_R0,  P_Y  }}},
    {P_SQR,  {{P_ZZ,  P_R3, 0   },   {P_R1,   P_R0,  0    },   {P_R1,   P_R0,  0    }}},
    {P_SUB,  {{P_X,   P_X,  P_R2},   {P_X,    P_R1,  P_X  },   {P_X,    P_R1,  P_X  }}},
    {P_SUB,  {{P_R2,  P_R2, P_X },   {P_R1,   P_R3,  P_X  },   {P_R1,   P_X,   P_R3 }}},
    {P_MUL,  {{P_ZZZ, P_ZZ, P_R3},   {P_R3,   P_R1,  P_R0 },   {P_R3,   P_R1,  P_R0 }}},
    {P_MUL,  {{P_Y,   P_R0, P_R2},   {P_R0,   P_ZZZ, P_Y  },   {P_R0,   P_ZZZ, P_Y  }}},
    {P_SUB,  {{P_Y,   P_Y,  P_R1},   {P_Y,    P_R3,  P_R0 },   {P_Y,    P_R3,  P_R0 }}},
    {P_MOVE, {{P_Z,   P_R3, 0   },   {P_Z,    P_R2,  0    },   {P_Z,    P_R2,  0    }}},
};

#else

/* 3S + 8M + 9A. No curve of the module needs it. */
#define PATTERN_COLUMNS 2
#define PATTERN_K CURVE_A
#define PATTERN_K_POWER 4
static const struct pattern_step pattern_steps[] = {
    /*         doubling                    addition */
    {P_SQR,  {{P_R0,   P_Z,  0   },       {P_R0,   P_Z,  0   }}},
    {P_ADD,  {{P_R1,   P_Y,  P_Y },       {P_NONE, P_Y,  P_Y }}},
    {P_MUL,  {{P_R2,   P_R1, P_Y },       {P_R1,   P_QX, P_R0}}},
    {P_ADD,  {{P_Y,    P_R2, P_R2},       {P_R1,   P_X,  P_R1}}},
    {P_MUL,  {{P_R3,   P_R1, P_Z },       {P_R3,   P_QY, P_R0}}},
    {P_SQR,  {{P_Z,    P_X,  0   },       {P_R2,   P_R1, 0   }}},
    {P_MUL,  {{P_R1,   P_Y,  P_R2},       {P_R0,   P_Z,  P_R3}}},
    {P_MUL,  {{P_R2,   P_Y,  P_X },       {P_R3,   P_Z,  P_R1}}},
    {P_MUL,  {{P_X,    P_K,  P_R0},       {P_Z,    P_R1, P_R2}}},
    {P_MUL,  {{P_Y,    P_X,  P_R0},       {P_R1,   P_X,  P_R2}}},
    {P_ADD,  {{P_R0,   P_Z,  P_Z },       {P_R2,   P_R1, P_R1}}},
    {P_ADD,  {{P_X,    P_R0, P_Z },       {P_R0,   P_R0, P_Y }}},
    {P_ADD,  {{P_R0,   P_X,  P_Y },       {P_NONE, P_R0, P_R1}}},
    {P_SQR,  {{P_X,    P_R0, 0   },       {P_X,    P_R0, 0   }}},
    {P_SUB,  {{P_X,    P_X,  P_R2},       {P_R2,   P_R2, P_Z }}},
    {P_SUB,  {{P_X,    P_X,  P_R2},       {P_X,    P_X,  P_R2}}},
    {P_SUB,  {{P_Z,    P_R2, P_X },       {P_R1,   P_R1, P_X }}},
    {P_MUL,  {{P_NONE, P_Y,  P_R2},       {P_R2,   P_Y,  P_Z }}},
    {P_MUL,  {{P_Y,    P_R0, P_Z },       {P_Y,    P_R0, P_R1}}},
    {P_SUB,  {{P_Y,    P_Y,  P_R1},       {P_Y,    P_Y,  P_R2}}},
    {P_MOVE, {{P_Z,    P_R3, 0   },       {P_Z,    P_R3, 0   }}},
};

#endif
/* clang-format on */

enum { PATTERN_STEPS = sizeof pattern_steps / sizeof *pattern_steps };

#endif
