/* What the methods for public scalars share: the recoding, and additions without exceptions. */
#ifndef GLS254_NAF_VARTIME_H
#define GLS254_NAF_VARTIME_H

#include "gls254/point.h"
#include "gls254/split.h"
#include "scalar/naf_vartime.h"

enum { NAF_DIGITS = 128 };

/* k = sum((digits[0][j] + digits[1][j] * psi) * 2^j), each row a width-w non-adjacent form. */
struct split_naf {
    int16_t digits[2][NAF_DIGITS];
    size_t count; /* all from here up are zero */
};

OUTLINE void gaussian_naf_vartime(struct split_naf *naf, struct gaussian k, unsigned width)
{
    const uint128 parts[2] = {k.re, k.im};

    naf->count = 0;
    for (size_t i = 0; i < 2; i++) {
        const mask negative = mask_is_negative((int64_t)(parts[i] >> 64));
        const uint128 size = negative ? -parts[i] : parts[i];
        const uint64_t words[2] = {(uint64_t)size, (uint64_t)(size >> 64)};
        const size_t count =
            naf_recode_vartime(naf->digits[i], words, NAF_DIGITS - 1, width, negative);

        naf->count = count > naf->count ? count : naf->count;
    }
}

OUTLINE void split_naf_vartime(struct split_naf *naf, const scalar *k, unsigned width)
{
    gaussian_naf_vartime(naf, scalar_split_nearest(k), width);
}

/* The index of an odd digit's magnitude among 1, 3, 5, ... */
INLINE size_t naf_index_vartime(int digit)
{
    return (size_t)(digit < 0 ? -digit : digit) / 2;
}

/* p times the sign of the digit, and in row 1 times psi. */
INLINE affine naf_apply_unit_vartime(affine p, size_t row, int digit)
{
    return affine_negate_if(mask_is_negative(digit), affine_psi_if(mask_from_bit(row), p));
}

/* r += p, for any r. */
OUTLINE void point_accumulate_vartime(point *r, const affine *p)
{
    point sum = point_from_affine(*p);

    if (!point_is_identity(r)) {
        const point lifted = sum;

        point_add_affine(&sum, r, *p);
        if (point_is_identity(&sum))
            point_add_complete(&sum, r, &lifted);
    }
    *r = sum;
}

/* r = p + q, for any two points. */
OUTLINE void point_add_vartime(point *r, const point *p, const point *q)
{
    point sum;

    point_add(&sum, p, q);
    if (point_is_identity(&sum))
        point_add_complete(&sum, p, q);
    *r = sum;
}

#endif
