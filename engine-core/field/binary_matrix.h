/* F2-linear maps of F(2^127), applied in constant time as products of a bit matrix and a vector. */
#ifndef FIELD_BINARY_MATRIX_H
#define FIELD_BINARY_MATRIX_H

#include "field/binary_pair.h"

/* The input is four quarters of 32 bits, and row j serves bit 31 - j of all four at once. It holds
 * sixteen quarters, one for each quarter of the image of each of those bits, and each lies where a
 * mask made in place from its input bit will cover it. generate/binaryfield.py lays them out. */
struct fe_matrix {
    _Alignas(64) uint64_t rows[32][PAIR_WORDS];
};

/* Made by generate/families/gls254.py: raising to 2^7, 2^21 and 2^63, and the half-trace. */
extern const struct fe_matrix fastec_f127_frobenius7, fastec_f127_frobenius21,
    fastec_f127_frobenius63, fastec_f127_half_trace;

/* The image of a.c0. */
INLINE fe fe_map_c0(const struct fe_matrix *matrix, fe a)
{
    typedef int32_t quarters __attribute__((vector_size(sizeof(limb))));
    limb bits = limb_firsts(a.lo, a.hi);
    fe_pair sum = pair_both(fe_small(0, 0));

    for (size_t j = 0; j < 32; j++, bits += bits) {
        const limb set = (limb)((quarters)bits >> 31);
        fe_pair row = pair_load(matrix->rows[j]);

        UNROLL
        for (size_t i = 0; i < PAIR_PARTS; i++)
            row.part[i] = (fe){row.part[i].lo & set, row.part[i].hi & set};
        sum = pair_add(sum, row);
    }

    /* The right of the pair holds the quarters that belong in the other half of their word. */
    fe crossed = pair_right(sum);

    crossed = (fe){crossed.lo << 32 | crossed.lo >> 32, crossed.hi << 32 | crossed.hi >> 32};
    return fe_c0(fe_conjugate(fe_add(pair_left(sum), crossed)));
}

#endif
