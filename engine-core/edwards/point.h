/* The group law in the extended coordinates of "Twisted Edwards curves revisited", one product at a
 * time. Since -1 is a square and d is not, it has no exceptions. Outputs may alias inputs.
 * edwards/point_quad.h has the same functions. */
#ifndef EDWARDS_POINT_H
#define EDWARDS_POINT_H

#include "edwards/affine.h"

/* (X/Z, Y/Z), with T = XY/Z. */
struct point {
    fe x, y, t, z;
};

/* A point that is ready to be added: Y - X, Y + X, 2dT and 2Z. */
struct addend {
    struct entry entry;
    fe z2;
};

INLINE void point_from_affine(struct point *r, const struct affine *p)
{
    *r = (struct point){.x = p->x, .y = p->y, .z = fe_one};
    fe_mul(&r->t, &p->x, &p->y);
}

INLINE void point_identity(struct point *r)
{
    *r = (struct point){.y = fe_one, .z = fe_one};
}

INLINE void point_to_projective(struct projective *r, const struct point *p)
{
    *r = (struct projective){p->x, p->y, p->z};
}

INLINE void point_copy_if(struct point *r, mask when, const struct point *p)
{
    copy_if((uint64_t *)r, when, (const uint64_t *)p, sizeof *r / sizeof(uint64_t));
}

OUTLINE void addend_from_point(struct addend *r, const struct point *p)
{
    fe_sub(&r->entry.y_minus_x, &p->y, &p->x);
    fe_add(&r->entry.y_plus_x, &p->y, &p->x);
    fe_mul(&r->entry.xy_2d, &p->t, &edwards_2d);
    fe_add(&r->z2, &p->z, &p->z);
}

INLINE void addend_negate(struct addend *r, const struct addend *q)
{
    *r = (struct addend){{q->entry.y_plus_x, q->entry.y_minus_x, q->entry.xy_2d}, q->z2};
    fe_sub(&r->entry.xy_2d, &fe_zero, &r->entry.xy_2d);
}

/* r = p + q, where d is twice the product of their Z. */
OUTLINE void point_add_scaled(struct point *r, const struct point *p, const struct entry *q,
                              const fe *d)
{
    fe a, b, c, e, f, g, h;

    fe_sub(&a, &p->y, &p->x);
    fe_add(&b, &p->y, &p->x);
    fe_mul(&c, &p->t, &q->xy_2d);
    fe_mul(&a, &a, &q->y_minus_x);
    fe_mul(&b, &b, &q->y_plus_x);
    fe_sub(&f, d, &c);
    fe_add(&g, d, &c);
    fe_sub(&e, &b, &a);
    fe_add(&h, &b, &a);
    fe_mul(&r->z, &f, &g);
    fe_mul(&r->x, &e, &f);
    fe_mul(&r->y, &g, &h);
    fe_mul(&r->t, &e, &h);
}

INLINE void point_add(struct point *r, const struct point *p, const struct addend *q)
{
    fe d;

    fe_mul(&d, &p->z, &q->z2);
    point_add_scaled(r, p, &q->entry, &d);
}

INLINE void point_add_entry(struct point *r, const struct point *p, const struct entry *q)
{
    fe d;

    fe_add(&d, &p->z, &p->z);
    point_add_scaled(r, p, q, &d);
}

/* r = 2^times p, for times > 0. A doubling does not read T, so only the last one makes it. */
OUTLINE void point_double(struct point *r, const struct point *p, size_t times)
{
    fe a, b, e, f, g, h;

    do {
        fe_add(&e, &p->x, &p->y);
        fe_sqr(&a, &p->x);
        fe_sqr(&b, &p->y);
        fe_sqr(&f, &p->z);
        fe_sqr(&e, &e);
        fe_add(&h, &a, &b);
        fe_sub(&g, &a, &b);
        fe_add(&f, &f, &f);
        fe_sub(&e, &h, &e);
        fe_add(&f, &f, &g);
        fe_mul(&r->y, &g, &h);
        fe_mul(&r->x, &e, &f);
        fe_mul(&r->z, &f, &g);
        p = r;
    } while (--times > 0);
    fe_mul(&r->t, &e, &h);
}

#endif
