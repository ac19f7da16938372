/* All that can be done with a key. A step that fails makes these return false; a step that succeeds
 * with a wrong result stops the program. */
#ifndef LIFE_WORKOUT_H
#define LIFE_WORKOUT_H

#include "operations.h"

/* A key, and what it gave in a library context of its own, with one thread. */
struct subject {
    struct material material;
    struct bytes file, signature, secret;

    /* When a key from a file cannot be brought into the module, libcrypto leaves it to the default
     * provider, which before 3.2 signs only at random. */
    bool may_fall_back;
};

void subject_make(struct subject *subject, const struct kind *kind);

/* Signs, verifies and exchanges. */
bool workout_use(OSSL_LIB_CTX *libctx, const struct subject *subject, EVP_PKEY *key);

/* Also imports, copies, generates, writes and reads keys. */
bool workout_all(OSSL_LIB_CTX *libctx, const struct subject *subject);

/* Each hybrid group and the key schedule. */
bool workout_handshake(OSSL_LIB_CTX *libctx);

#endif
