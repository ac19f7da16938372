/* GLS254 in López-Dahab coordinates, where (X, Y, Z) stands for (X/Z, Y/Z^2). Outputs may alias
 * inputs. The additions are incomplete. */
#ifndef BASELINES_LOPEZ_DAHAB_H
#define BASELINES_LOPEZ_DAHAB_H

#include "gls254/doubling_vartime.h"

struct ld_affine {
    fe x, y;
};

struct ld_point {
    fe x, y, z;
};

INLINE struct ld_affine ld_affine_of(affine p)
{
    const fe x = pair_left(p.xl);

    return (struct ld_affine){x, fe_mul(x, fe_add(x, pair_right(p.xl)))};
}

/* lambda = (X^2 + Y) / XZ */
INLINE point ld_to_lambda(const struct ld_point *p)
{
    const fe xx = fe_sqr(p->x);

    return (point){pair_of(xx, fe_add(xx, p->y)), fe_mul(p->x, p->z)};
}

/* Lange's, 4M + 4S. The one in the paper's Table 3 has a square more, and one of its products is
 * by b, which is no cheaper in this field's code. */
INLINE void ld_double(struct ld_point *r, const struct ld_point *p)
{
    const fe xz = fe_mul(p->x, p->z), xx = fe_sqr(p->x), rise = fe_add(xx, p->y);
    const fe both = fe_mul(xz, rise), z = fe_sqr(xz);
    const fe x = fe_add(fe_add(fe_sqr(rise), both), fe_mul_u(z));

    *r = (struct ld_point){x, fe_add(fe_mul(fe_add(z, both), x), fe_mul(fe_sqr(xx), z)), z};
}

/* 8M + 5S */
INLINE void ld_add_affine(struct ld_point *r, const struct ld_point *p, struct ld_affine q)
{
    const fe rise = fe_add(p->y, fe_mul(q.y, fe_sqr(p->z))), gap = fe_add(p->x, fe_mul(q.x, p->z));
    const fe run = fe_mul(gap, p->z), z = fe_sqr(run);
    const fe x =
        fe_add(fe_sqr(rise), fe_mul(run, fe_add(fe_add(rise, fe_sqr(gap)), fe_mul_u(run))));
    const fe along = fe_mul(fe_add(fe_mul(q.x, z), x), fe_add(fe_mul(rise, run), z));

    *r = (struct ld_point){x, fe_add(along, fe_mul(fe_add(q.x, q.y), fe_sqr(z))), z};
}

/* 13M + 4S */
OUTLINE void ld_add(struct ld_point *r, const struct ld_point *p, const struct ld_point *q)
{
    const fe x1 = fe_mul(p->x, q->z), x2 = fe_mul(q->x, p->z), xx1 = fe_sqr(x1), xx2 = fe_sqr(x2);
    const fe y1 = fe_mul(p->y, fe_sqr(q->z)), y2 = fe_mul(q->y, fe_sqr(p->z));
    const fe square = fe_add(xx1, xx2), both = fe_mul(fe_add(y1, y2), fe_add(x1, x2));
    const fe z = fe_mul(square, fe_mul(p->z, q->z));
    const fe x = fe_add(fe_mul(x1, fe_add(y2, xx2)), fe_mul(x2, fe_add(xx1, y1)));
    const fe first = fe_mul(fe_add(fe_mul(x1, both), fe_mul(square, y1)), square);

    *r = (struct ld_point){x, fe_add(first, fe_mul(fe_add(both, z), x)), z};
}

/* Takes the lowest of the rows. psi(x, y) is (x', y' + ux') for the conjugates x' and y'. */
INLINE struct ld_affine ld_take_vartime(unsigned *rows, const struct split_naf *naf, size_t place,
                                        const struct ld_affine *multiples)
{
    const size_t row = (size_t)__builtin_ctz(*rows);
    const int digit = (int)naf->digits[row][place];
    const mask turned = mask_from_bit(row);
    struct ld_affine p = multiples[naf_index_vartime(digit)];

    *rows &= *rows - 1;
    p.x = fe_select(turned, fe_conjugate(p.x), p.x);
    p.y = fe_select(turned, fe_add(fe_conjugate(p.y), fe_mul_u(p.x)), p.y);
    p.y = fe_add(p.y, fe_if(mask_is_negative(digit), p.x));
    return p;
}

/* As double_and_add_vartime(), for one scalar that is not zero. */
OUTLINE void ld_multiply_vartime(struct ld_point *r, const struct split_naf *naf,
                                 const struct ld_affine *multiples)
{
    uint16_t present[NAF_DIGITS];
    size_t place = mark_digits(present, &(struct doubling_term){naf, NULL}, 1) - 1;
    unsigned rows = present[place];
    const struct ld_affine first = ld_take_vartime(&rows, naf, place, multiples);
    struct ld_point q = {first.x, first.y, fe_small(1, 0)};

    for (;; rows = present[--place]) {
        while (rows != 0)
            ld_add_affine(&q, &q, ld_take_vartime(&rows, naf, place, multiples));
        if (place == 0)
            break;
        ld_double(&q, &q);
    }
    *r = q;
}

#endif
