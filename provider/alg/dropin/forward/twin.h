/* A wrapped key's twin: the same key in the default provider, for whatever is forwarded. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_TWIN_H
#define PROVIDER_ALG_DROPIN_FORWARD_TWIN_H

#include "stock.h"

struct wrapped_key;

struct twin {
    const struct stock *stock; /* the functions that take it */
    void *key;
    bool temporary;
};

/* A twin is a second copy of a private half, so a key that has one keeps its twin only when that
 * is worth the room in the secure heap. */
enum twin_purpose {
    TO_ASK,     /* not kept */
    TO_OPERATE, /* kept, unless the key type sheds its twins */
    TO_CHANGE,  /* kept; twin_adopt() must follow */
};

/* Makes the twin now if need be; any number of threads may ask at once. On failure the twin is
 * empty, and twin_return() is harmless. */
bool twin_borrow(struct twin *out, const struct wrapped_key *key, enum twin_purpose purpose);
void twin_return(const struct twin *twin);

/* Refills the native form from the kept twin, which is new or has changed. */
void twin_adopt(struct wrapped_key *key, const struct stock *stock);

/* Shows all of a twin to the callback, for a family's `adopt`. */
void twin_inspect(const struct twin *twin, OSSL_CALLBACK *callback, void *arg);

#endif
