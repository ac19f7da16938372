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

OUTLINE void portable_mul(fe *r, const fe *a, const fe *b)
{
    mod_montgomery(r->w, a->w, b->w, &field_modulus);
}

#endif
