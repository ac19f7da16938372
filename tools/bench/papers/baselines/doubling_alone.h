/* 2-GLV double-and-add of one point alone, as "Two is the fastest prime" times it. Verification
 * always has more. */
#ifndef BASELINES_DOUBLING_ALONE_H
#define BASELINES_DOUBLING_ALONE_H

#include "gls254/doubling_vartime.h"

enum { DOUBLING_WIDTH = 5, DOUBLING_MULTIPLES = 1 << (DOUBLING_WIDTH - 2) };

/* r = k * p */
OUTLINE void multiply_by_doubling_vartime(point *r, const scalar *k, const affine *p)
{
    uint64_t multiples[DOUBLING_MULTIPLES * PAIR_WORDS];
    struct split_naf naf;

    odd_multiples(multiples, DOUBLING_MULTIPLES, p, 1);
    split_naf_vartime(&naf, k, DOUBLING_WIDTH);
    double_and_add_vartime(r, &(struct doubling_term){&naf, multiples}, 1, 0);
}

#endif
