/* Tables that are built at run time, for a fixed base: a public key or a DSA generator.
 *
 * A table lives in the caller's memory and must not be moved. Any number of threads may read it,
 * but only through the struct of operations whose maker built it. It and the scratch need
 * FASTEC_ALIGNMENT. */
#ifndef FASTEC_TABLE_H
#define FASTEC_TABLE_H

#include <stddef.h>

#include "fastec/status.h"

/* The most alignment that any memory given to the core needs: tables, scratch and the structs of
 * these headers. Some programs give libcrypto an allocator that aligns no further. Code that wants
 * more aligns a pointer inside the block, whose size allows for that. */
enum { FASTEC_ALIGNMENT = 8 };

/* Builds one kind of table. The header that offers a maker says what type `base` has. */
struct fastec_table_maker {
    /* A build takes at most as long as this many of the operations that its table speeds up. */
    unsigned cost;

    size_t scratch_size;

    /* In bytes, or 0 if the base is not well-formed. This is quick. */
    size_t (*size_vartime)(const void *base);

    /* Fills size_vartime() bytes, unless the base is not valid. */
    fastec_status (*build_vartime)(void *table, const void *base, void *scratch);
};

#endif
