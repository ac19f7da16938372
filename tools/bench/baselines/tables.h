/* The tables that fixed_base_tables.py makes for one curve. */
#ifndef BASELINES_TABLES_H
#define BASELINES_TABLES_H

#include "splitting/table.h"

/* Tooth i stands for 2^(i * spacing) G. Each block of teeth has a row with every signed sum of them
 * in which the highest is positive; bit j of the column is set where tooth j is too. */
struct comb_table {
    size_t spacing;
    size_t teeth;       /* in all: enough that teeth * spacing bits hold a scalar */
    size_t block_teeth; /* the last block may have fewer */
    const uint64_t *entries;
};

struct candidate {
    const char *method, *parameters;
    const char *budget; /* that ships this table, or empty */
    size_t bytes;
    const struct splitting_table *splitting; /* one of these two is set */
    const struct comb_table *comb;
};

extern const struct candidate candidates[];
extern const size_t candidate_count;

#endif
