/* Verification from a public key's table, in instances/gls254_keyed.c. It needs a source file of
 * its own because it adds one point at a time, while gls254_unit.c defines the group_* names of
 * splitting/ for two points side by side. */
#ifndef GLS254_KEYED_H
#define GLS254_KEYED_H

#include "fastec/table.h"
#include "gls254/point.h"
#include "gls254/scalar.h"

#define keyed_maker UNIT_NAME(keyed_maker)
#define keyed_combine_vartime UNIT_NAME(keyed_combine_vartime)

/* The base is a struct fastec_point. */
extern const struct fastec_table_maker keyed_maker;

/* r = s G - e A, from the table of A. */
void keyed_combine_vartime(point *r, const scalar *s, const scalar *e, const void *memory);

#endif
