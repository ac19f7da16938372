/* Arithmetic modulo the order n of a unit's curve, with one copy of each function. R is that of
 * base/modular.h. */
#ifndef SCALAR_ORDER_H
#define SCALAR_ORDER_H

#include "constants.h"

#include "scalar/divide.h"
#include "scalar/draw.h"

/* Below n, unless a function says otherwise. */
typedef struct {
    uint64_t w[FE_WORDS];
} scalar;

static const scalar scalar_one = {{1}};

OUTLINE fastec_status order_from_private(scalar *r, const uint8_t *private_key)
{
    return scalar_from_private(r->w, private_key, &curve_order);
}

OUTLINE void order_from_digest(scalar *r, const uint8_t *digest, size_t len)
{
    scalar_from_digest(r->w, digest, len, &curve_order);
}

OUTLINE fastec_status order_draw(scalar *r, const struct fastec_source *source)
{
    return scalar_draw(r->w, source, &curve_order);
}

OUTLINE void order_add(scalar *r, const scalar *a, const scalar *b)
{
    mod_add(r->w, a->w, b->w, &curve_order);
}

/* r = a * b / R. One operand may be anything. */
OUTLINE void order_montgomery(scalar *r, const scalar *a, const scalar *b)
{
    mod_montgomery(r->w, a->w, b->w, &curve_order);
}

/* r = a R, for any a. */
INLINE void order_to_montgomery(scalar *r, const scalar *a)
{
    scalar r_squared;

    memcpy(r_squared.w, curve_order.r_squared, sizeof r_squared.w);
    order_montgomery(r, a, &r_squared);
}

/* r = a mod n, for any a. */
INLINE void order_reduce(scalar *r, const scalar *a)
{
    order_to_montgomery(r, a);
    order_montgomery(r, r, &scalar_one);
}

/* r = a / b */
OUTLINE void order_divide(scalar *r, const scalar *a, const scalar *b)
{
    mod_divide(r->w, a->w, b->w, &curve_order);
}

#endif
