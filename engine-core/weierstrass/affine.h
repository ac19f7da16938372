/* Points of y^2 = x^3 + ax + b over field/prime.h, to and from their affine form. Beside the field,
 * constants.h defines CURVE_A, CURVE_B and CURVE_G, and the truth values CURVE_A_IS_ZERO and
 * CURVE_A_IS_MINUS_3. Every curve here has prime order, so a point on it is in the group. */
#ifndef WEIERSTRASS_AFFINE_H
#define WEIERSTRASS_AFFINE_H

#include "fastec/point.h"
#include "fastec/status.h"
#include "fastec/taint.h"
#include "field/prime.h"

static const fe curve_a = CURVE_A, curve_b = CURVE_B;

#include "weierstrass/xyzz.h"

enum { AFFINE_WORDS = 2 * FE_WORDS };

_Static_assert(sizeof(struct affine) <= sizeof(struct fastec_point), "the field is too large");

static const struct affine curve_generator = CURVE_G;

/* Normalises a public key, declassifies it and exports it. */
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

INLINE void xyzz_copy_if(struct xyzz *r, mask when, const struct xyzz *p)
{
    copy_if((uint64_t *)r, when, (const uint64_t *)p, 4 * FE_WORDS);
}

/* r = p, given the inverse of its ZZZ, which is destroyed. */
INLINE void xyzz_scale_down(struct affine *r, const struct xyzz *p, fe *inverse)
{
    fe_mul(&r->y, &p->y, inverse);
    fe_mul(inverse, inverse, &p->zz);
    fe_sqr(inverse, inverse);
    fe_mul(&r->x, &p->x, inverse);
}

OUTLINE fastec_status xyzz_to_affine(struct affine *r, const struct xyzz *p)
{
    fe inverse;

    fe_divide(&inverse, &fe_one, &p->zzz);
    xyzz_scale_down(r, p, &inverse);
    return check_denominator(&p->zzz);
}

/* Writes x, then y, big-endian. */
OUTLINE void affine_to_bytes(uint8_t *out, const struct affine *p)
{
    fe_to_bytes(out, &p->x);
    fe_to_bytes(out + FE_LEN, &p->y);
}

/* Reads x, then y, and validates the point. */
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
