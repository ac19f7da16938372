/* What a unit's keyed source gives to its ordinary one: verification from a public key's table.
 * That reads one point at a time, and the ordinary source's group for splitting is a pair of them.
 */
#ifndef GLS254_KEYED_H
#define GLS254_KEYED_H

#include "fastec/table.h"
#include "gls254/point.h"
#include "gls254/scalar.h"

#define keyed_maker UNIT_NAME(keyed_maker)
#define keyed_combine_vartime UNIT_NAME(keyed_combine_vartime)

/* For a struct fastec_point. */
extern const struct fastec_table_maker keyed_maker;

/* r = s G - e A, from the table of A. */
void keyed_combine_vartime(point *r, const scalar *s, const scalar *e, const void *memory);

#endif
