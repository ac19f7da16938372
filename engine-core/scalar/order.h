/* Arithmetic modulo the order n of a unit's curve, with one copy of each function. R is that of
 * scalar/modular.h. */
#ifndef SCALAR_ORDER_H
#define SCALAR_ORDER_H

#include "constants.h"

#include "scalar/divide.h"
#include "scalar/draw.h"

OUTLINE fastec_status order_from_private(uint64_t *r, const uint8_t *private_key)
{
    return scalar_from_private(r, private_key, &curve_order);
}

OUTLINE void order_from_digest(uint64_t *r, const uint8_t *digest, size_t len)
{
    scalar_from_digest(r, digest, len, &curve_order);
}

OUTLINE fastec_status order_draw(uint64_t *r, const struct fastec_source *source)
{
    return scalar_draw(r, source, &curve_order);
}

OUTLINE void order_add(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    mod_add(r, a, b, &curve_order);
}

/* r = a * b / R */
OUTLINE void order_montgomery(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    mod_montgomery(r, a, b, &curve_order);
}

/* r = a / b */
OUTLINE void order_divide(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    mod_divide(r, a, b, &curve_order);
}

#endif
