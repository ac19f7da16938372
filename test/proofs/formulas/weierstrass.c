/* The one-way formulas of a short Weierstrass curve. */
#include "weierstrass/coz.h"
#include "weierstrass/jacobian.h"

static void jacobian_twice(unsigned aliased)
{
    struct jacobian p, other, *r = aliased ? &p : &other;

    TAKE(p);
    jacobian_double(r, &p);
    GIVE(*r);
}

static void jacobian_mixed(unsigned aliased)
{
    struct jacobian p, other, *r = aliased ? &p : &other;
    struct affine q;

    TAKE(p);
    TAKE(q);
    jacobian_add_affine(r, &p, &q);
    GIVE(*r);
}

static void xyzz_twice(unsigned aliased)
{
    struct xyzz p, other, *r = aliased ? &p : &other;

    TAKE(p);
    xyzz_double(r, &p);
    GIVE(*r);
}

static void xyzz_mixed(unsigned aliased)
{
    struct xyzz p, other, *r = aliased ? &p : &other;
    struct affine q;

    TAKE(p);
    TAKE(q);
    xyzz_add_affine(r, &p, &q);
    GIVE(*r);
}

static void xyzz_sum(unsigned aliased)
{
    struct xyzz p, q, other, *r = aliased ? &p : &other;

    TAKE(p);
    TAKE(q);
    xyzz_add(r, &p, &q);
    GIVE(*r);
}

static void zaddu(unsigned choice)
{
    struct affine both[2];

    (void)choice;
    TAKE(both);
    coz_add(&both[0], &both[1]);
    GIVE(both);
}

const struct formula formulas[] = {
    {"jacobian_double", jacobian_twice, 2},
    {"jacobian_add_affine", jacobian_mixed, 2},
    {"xyzz_double", xyzz_twice, 2},
    {"xyzz_add_affine", xyzz_mixed, 2},
    {"xyzz_add", xyzz_sum, 2},
    {"coz_add", zaddu, 1},
    {NULL, NULL, 0},
};
