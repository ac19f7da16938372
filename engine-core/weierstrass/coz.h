/* Addition of two Jacobian points that share their Z, which the formula never reads. */
#ifndef WEIERSTRASS_COZ_H
#define WEIERSTRASS_COZ_H

#include "weierstrass/affine.h"

/* ZADDu: (u, v) becomes (u, u + v), over a new Z: the old one times v->x - u->x. 4M + 2S, with one
 * temporary. Requires u != +-v. */
INLINE void coz_add(struct affine *u, struct affine *v)
{
    fe a;

    fe_sub(&a, &v->x, &u->x);
    fe_sqr(&a, &a);
    fe_sub(&v->y, &v->y, &u->y);
    fe_mul(&u->x, &u->x, &a);
    fe_mul(&a, &v->x, &a);
    fe_sqr_sub(&v->x, &v->y, &u->x, &a);
    fe_sub(&a, &a, &u->x);
    fe_mul(&u->y, &u->y, &a);
    fe_sub(&a, &u->x, &v->x);
    fe_mul_sub(&v->y, &a, &v->y, &u->y);
}

/* (x, y) = (x * factor^2, y * factor^3): the same point once Z is multiplied by the factor. */
OUTLINE void coz_scale(struct affine *p, const fe *factor)
{
    fe square;

    fe_sqr(&square, factor);
    fe_mul(&p->y, &p->y, factor);
    fe_mul(&p->x, &p->x, &square);
    fe_mul(&p->y, &p->y, &square);
}

#endif
