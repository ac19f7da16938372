/* Affine points on y^2 = x^3 + ax + b. Beside the field, constants.h defines CURVE_A, CURVE_B and
 * CURVE_G, and the truth values CURVE_A_IS_ZERO and CURVE_A_IS_MINUS_3. Every curve here has prime
 * order, so a point on it is in the group. */
#ifndef WEIERSTRASS_AFFINE_H
#define WEIERSTRASS_AFFINE_H

#include "fastec/point.h"
#include "fastec/status.h"
#include "fastec/taint.h"
#include "field/prime.h"

struct affine {
    fe x, y;
};

enum { AFFINE_WORDS = 2 * FE_WORDS };

_Static_assert(sizeof(struct affine) <= sizeof(struct fastec_point), "the field is too large");

static const fe curve_a = CURVE_A, curve_b = CURVE_B;
static const struct affine curve_generator = CURVE_G;

/* Hands out a public key. */
OUTLINE void affine_publish(struct fastec_point *out, struct affine *p)
{
    fe_normalise(&p->x, &p->x);
    fe_normalise(&p->y, &p->y);
    /* The point is public, and its one normal form says nothing of how it was computed. */
    fastec_declassify(p, sizeof *p);
    memset(out, 0, sizeof *out);
    memcpy(out, p, sizeof *p);
}

INLINE void affine_import(struct affine *p, const struct fastec_point *in)
{
    memcpy(p, in, sizeof *p);
}

/* p = +-entries[index], by a masked scan of all `count` points. */
INLINE void affine_fetch(struct affine *p, const uint64_t *entries, size_t count, uint64_t index,
                         mask negative)
{
    scan((uint64_t *)p, AFFINE_WORDS, entries, AFFINE_WORDS, count, index);
    fe_negate_if(&p->y, negative);
}

/* r = x^3 + ax + b */
OUTLINE void curve_polynomial(fe *r, const fe *x)
{
    fe t;

    fe_sqr(&t, x);
    fe_add(&t, &t, &curve_a);
    fe_mul(&t, &t, x);
    fe_add(r, &t, &curve_b);
}

/* r = (3 x^2 + a zz^2) / 2, the numerator of the tangent's slope where zz is Z^2. */
INLINE void curve_tangent(fe *r, const fe *x, const fe *zz)
{
    fe t, u;

    if (CURVE_A_IS_MINUS_3) {
        fe_sub(&t, x, zz);
        fe_add(&u, x, zz);
        fe_mul(&t, &t, &u);
    } else {
        fe_sqr(&t, x);
    }
    if (CURVE_A_IS_MINUS_3 || CURVE_A_IS_ZERO) {
        fe_half(&u, &t);
    } else {
        fe_sqr(&u, zz);
        fe_mul(&u, &u, &curve_a);
        fe_add(&u, &u, &t);
        fe_half(&u, &u);
    }
    fe_add(r, &t, &u);
}

/* Writes x, then y, big-endian. */
OUTLINE void affine_to_bytes(uint8_t *out, const struct affine *p)
{
    fe_to_bytes(out, &p->x);
    fe_to_bytes(out + FE_LEN, &p->y);
}

/* Reads and validates the same. */
OUTLINE fastec_status affine_from_bytes_vartime(struct affine *p, const uint8_t *in)
{
    fe left, right;

    if (!fe_from_bytes(&p->x, in) || !fe_from_bytes(&p->y, in + FE_LEN))
        return FASTEC_NOT_CANONICAL;
    fe_sqr(&left, &p->y);
    curve_polynomial(&right, &p->x);
    return fe_equal(&left, &right) ? FASTEC_OK : FASTEC_NOT_ON_CURVE;
}

#endif
