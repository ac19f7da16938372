/* The form of field/prime.h for any p: x is held as x * 2^(64 FE_WORDS) mod p, below p. */
#ifndef FIELD_MONTGOMERY_H
#define FIELD_MONTGOMERY_H

INLINE mask fe_in_range(const fe *a)
{
    return words_less(a->w, field_modulus.value, FE_WORDS);
}

/* The same element, with words below p. */
INLINE void fe_normalise(fe *r, const fe *a)
{
    *r = *a;
}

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
