/* s * G + k * P for public s, k and P, as verification needs it. */
#ifndef GLS254_COMBINATION_VARTIME_H
#define GLS254_COMBINATION_VARTIME_H

#include "gls254/doubling_vartime.h"
#include "gls254/fixed_base.h"
#include "gls254/halving_vartime.h"

/* G, 3G, 5G, ... for digits of GLS254_BASE_WIDTH. Made by generate/families/gls254.py. */
extern const uint64_t fastec_gls254_odd_multiples[];

/* Both products share their doublings. */
INLINE void combine_by_doubling_vartime(point *r, const scalar *s, const scalar *k, const affine *p)
{
#if GLS254_HAS_TABLES
    const unsigned base_width = GLS254_BASE_WIDTH;
    const uint64_t *of_base = fastec_gls254_odd_multiples;
#else
    const unsigned base_width = DOUBLING_WIDTH;
    uint64_t of_base[DOUBLING_MULTIPLES * PAIR_WORDS];

    odd_multiples(of_base, DOUBLING_MULTIPLES, &(affine){pair_load(gls254_generator)});
#endif
    uint64_t of_p[DOUBLING_MULTIPLES * PAIR_WORDS];
    struct split_naf s_naf, k_naf;
    const struct doubling_term terms[] = {{&s_naf, of_base}, {&k_naf, of_p}};

    odd_multiples(of_p, DOUBLING_MULTIPLES, p);
    split_naf_vartime(&s_naf, s, base_width);
    split_naf_vartime(&k_naf, k, DOUBLING_WIDTH);
    double_and_add_vartime(r, terms, 2, 0);
}

INLINE void combine_by_halving_vartime(point *r, const scalar *s, const scalar *k, const affine *p)
{
    point fixed;

    base_multiply_vartime(&fixed, s);
    multiply_by_halving_vartime(r, k, p);
    point_add_vartime(r, r, &fixed);
}

/* Halving trades three of a doubling's four products for table look-ups. That measures faster only
 * where products are made without a carry-less multiplier. */
INLINE void combine_vartime(point *r, const scalar *s, const scalar *k, const affine *p)
{
#if !FE_HAS_CLMUL && GLS254_HAS_TABLES
    combine_by_halving_vartime(r, s, k, p);
#else
    combine_by_doubling_vartime(r, s, k, p);
#endif
}

#endif
