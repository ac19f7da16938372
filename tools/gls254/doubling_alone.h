/* 2-GLV double-and-add of one point alone, as the paper times it. Verification always has two. */
#ifndef TOOLS_GLS254_DOUBLING_ALONE_H
#define TOOLS_GLS254_DOUBLING_ALONE_H

#include "gls254/doubling_vartime.h"

/* r = k * p */
OUTLINE void multiply_by_doubling_vartime(point *r, const scalar *k, const affine *p)
{
    uint64_t multiples[DOUBLING_MULTIPLES * PAIR_WORDS];
    struct split_naf naf;

    odd_multiples(multiples, DOUBLING_MULTIPLES, p);
    split_naf_vartime(&naf, k, DOUBLING_WIDTH);
    double_and_add_vartime(r, &(struct doubling_term){&naf, multiples}, 1, 0);
}

#endif
