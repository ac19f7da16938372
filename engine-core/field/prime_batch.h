/* Many inversions for the price of one and three products each, by Montgomery's trick. */
#ifndef FIELD_PRIME_BATCH_H
#define FIELD_PRIME_BATCH_H

#include "field/prime.h"

struct fe_inversion {
    fe value;
    fe before; /* a temporary: the product of the values before this one */
};

/* Replaces each value by its inverse. None may be zero. */
OUTLINE void fe_invert_all(struct fe_inversion *items, size_t count)
{
    fe running = items[0].value;

    for (size_t i = 1; i < count; i++) {
        items[i].before = running;
        fe_mul(&running, &running, &items[i].value);
    }
    fe_divide(&running, &fe_one, &running);
    for (size_t i = count - 1; i > 0; i--) {
        fe_mul(&items[i].before, &items[i].before, &running);
        fe_mul(&running, &running, &items[i].value);
        items[i].value = items[i].before;
    }
    items[0].value = running;
}

#endif
