/* Arithmetic modulo the order n of a unit's curve, with one copy of each function. R is that of
 * scalar/modular.h. */
#ifndef SCALAR_ORDER_H
#define SCALAR_ORDER_H

#include "constants.h"

#include "scalar/divide.h"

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
