/* The formulas of GLS254, with one or two lanes in a limb. Each choice is whether they alias. */
#include "gls254/point_x2.h"

static affine take_affine(void)
{
    const fe x = take_element();

    return (affine){pair_of(x, take_element())};
}

static point take_point(void)
{
    const affine xl = take_affine();

    return (point){xl.xl, take_element()};
}

static void give_point(const point *p)
{
    give_element(pair_left(p->xl));
    give_element(pair_right(p->xl));
    give_element(p->z);
}

static void twice(unsigned aliased)
{
    point q = take_point(), other, *r = aliased ? &q : &other;

    point_double(r, &q);
    give_point(r);
}

static void sum(unsigned aliased)
{
    point p = take_point(), q = take_point(), other, *r = aliased ? &p : &other;

    point_add(r, &p, &q);
    give_point(r);
}

static void mixed(unsigned aliased)
{
    point q = take_point(), other, *r = aliased ? &q : &other;

    point_add_affine(r, &q, take_affine());
    give_point(r);
}

static void double_add(unsigned aliased)
{
    point q = take_point(), other, *r = aliased ? &q : &other;

    point_double_add(r, &q, take_affine());
    give_point(r);
}

static void double_add_two(unsigned aliased)
{
    point q = take_point(), other, *r = aliased ? &q : &other;
    const affine first = take_affine();

    point_double_add_two(r, &q, first, take_affine());
    give_point(r);
}

static void two_mixed(unsigned aliased)
{
    point each[2];
    affine addends[2];
    struct point_x2 q, other, *r = aliased ? &q : &other;

    for (size_t i = 0; i < 2; i++) {
        each[i] = take_point();
        addends[i] = take_affine();
    }

    const struct affine_x2 p = affine_x2_of(addends[0], addends[1]);

    point_x2_join(&q, each);
    point_x2_add_affine(r, &q, &p);
    point_x2_split(each, r);
    give_point(&each[0]);
    give_point(&each[1]);
}

const struct formula formulas[] = {
    {"lambda_double", twice, 2},
    {"lambda_add", sum, 2},
    {"lambda_add_affine", mixed, 2},
    {"lambda_double_add", double_add, 2},
    {"lambda_double_add_two", double_add_two, 2},
    {"lambda_x2", two_mixed, 2},
    {NULL, NULL, 0},
};
