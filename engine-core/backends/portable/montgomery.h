/* Plain C for a field in Montgomery form. */
#ifndef BACKENDS_PORTABLE_MONTGOMERY_H
#define BACKENDS_PORTABLE_MONTGOMERY_H

#include "backends/prime.h"

OUTLINE void portable_add(fe *r, const fe *a, const fe *b)
{
    mod_add(r->w, a->w, b->w, &field_modulus);
}

OUTLINE void portable_sub(fe *r, const fe *a, const fe *b)
{
    mod_sub(r->w, a->w, b->w, &field_modulus);
}

/* r = a * b - c - d, where c and d may be NULL. */
OUTLINE void portable_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    fe t;

    mod_montgomery(t.w, a->w, b->w, &field_modulus);
    if (c != NULL)
        portable_sub(&t, &t, c);
    if (d != NULL)
        portable_sub(&t, &t, d);
    *r = t;
}

#endif
